package dev.ropewalk.store;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/** Everything in which SQLite and PostgreSQL differ. */
sealed interface Database extends AutoCloseable permits Sqlite, Postgres {
    /** A connection inside a read transaction, which sees one snapshot. */
    Link beginRead() throws SQLException;

    /** A connection inside a write transaction that is the only one in its lane, on any node. */
    Link beginWrite(long lane) throws SQLException;

    void commit(Link link) throws SQLException;

    /** Gives the connection back, undoing whatever was not committed. */
    void end(Link link, boolean committed);

    /** The lane in which a project's writes queue. */
    long laneOf(long project);

    /** The time on which every node agrees, in milliseconds. */
    long now(Tx tx);

    /** Tells the other nodes of committed changes. */
    void announce(Collection<String> topics);

    /** Whether a failure is the database's condition, which may pass, and not a fault in a statement. */
    boolean isOutage(SQLException failure);

    void indexWords(Tx tx, String table, long id, Collection<String> words);

    /** A query for the {@code id}s in a word index that match its one parameter, fit for that value and range. */
    String wordMatches(Tx tx, String table, String query, long above, long below);

    /** That parameter: all these words, or words that begin with them. */
    String wordQuery(List<String> words, boolean beginnings);

    /** Changes whenever the data may have been replaced by a backup. */
    String instance(Tx tx);

    /** The folder of migrations for this database alone. */
    String name();

    /** The values of the placeholders in the shared migrations. */
    Map<String, String> types();

    /** Connections for the migrations. */
    DataSource dataSource();

    /** A query that has a row if the table named by its one parameter exists. */
    String tableExists();

    @Override
    void close();
}
