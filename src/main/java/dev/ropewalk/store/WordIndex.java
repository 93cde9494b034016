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

    /** A subquery of the matching {@code id}s, for reading those in a range. Its one parameter is that {@link #query}. */
    public String matches(Tx tx, String query, long above, long below) {
        return tx.database.wordMatches(tx, table, query, above, below);
    }

    /** Asks for rows that have all the words or, with {@code beginnings}, words that begin with them. */
    public String query(Tx tx, List<String> words, boolean beginnings) {
        return tx.database.wordQuery(words, beginnings);
    }
}
