package dev.ropewalk.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A connection that keeps its prepared statements, since preparing costs more than running most of ours. */
final class Link {
    private static final int KEPT = 400;

    /** A statement and, once it has run, where each of its columns is. */
    record Prepared(PreparedStatement statement, Map<String, Integer> columns) {}

    private final Connection connection;
    private final LinkedHashMap<String, Prepared> statements = new LinkedHashMap<>(64, 0.75f, true);

    Link(Connection connection) {
        this.connection = connection;
    }

    Connection connection() {
        return connection;
    }

    Prepared prepare(String sql) throws SQLException {
        Prepared prepared = statements.get(sql);
        if (prepared == null) {
            if (statements.size() == KEPT) {
                statements.pollFirstEntry().getValue().statement().close();
            }
            prepared = new Prepared(connection.prepareStatement(sql), new HashMap<>());
            statements.put(sql, prepared);
        }
        return prepared;
    }

    /** Drops a statement that failed: SQLite's driver finalizes it, and it would fail from then on. */
    void forget(String sql) {
        statements.remove(sql);
    }

    void execute(String sql) throws SQLException {
        try {
            prepare(sql).statement().execute();
        } catch (SQLException e) {
            forget(sql);
            throw e;
        }
    }
}
