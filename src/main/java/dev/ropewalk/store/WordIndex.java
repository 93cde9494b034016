package dev.ropewalk.store;

import java.util.Collection;
import java.util.List;

/**
 * A table that finds rows by their words: FTS5 on SQLite and a GIN index on PostgreSQL. The caller cuts text into
 * words of letters and digits, so both find the same rows and nothing in a word is syntax.
 */
public record WordIndex(String table) {
    public void put(Tx tx, long id, Collection<String> words) {
        tx.database.indexWords(tx, table, id, words);
    }

    /** A subquery of the matching {@code id}s. Its one parameter is the value of {@link #query}. */
    public String matches(Tx tx) {
        return tx.database.wordMatches(table);
    }

    /** Asks for rows that have all the words or, with {@code beginnings}, words that begin with them. */
    public String query(Tx tx, List<String> words, boolean beginnings) {
        return tx.database.wordQuery(words, beginnings);
    }
}
