package dev.ropewalk.store;

import dev.ropewalk.core.Problem;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One caller's transaction. Nothing slow may happen while it is open: other writers are waiting. */
public final class Tx {
    private static final Logger LOG = LoggerFactory.getLogger(Tx.class);

    /** Thrown by {@link #needWrite} and caught by {@link Store#read}. */
    static final class NeedsWrite extends RuntimeException {
        final long project;

        NeedsWrite(long project) {
            super(null, null, false, false);
            this.project = project;
        }
    }

    final Database database;
    final Set<String> topics = new HashSet<>();
    final List<Runnable> afterCommit = new ArrayList<>();

    private final Link link;
    private final boolean writable;
    private final ToLongFunction<Tx> clock;
    private @Nullable Instant now;

    Tx(Database database, Link link, boolean writable, ToLongFunction<Tx> clock) {
        this.database = database;
        this.link = link;
        this.writable = writable;
        this.clock = clock;
    }

    /** The database's time, the same throughout the transaction. */
    public Instant now() {
        if (now == null) {
            now = Instant.ofEpochMilli(clock.applyAsLong(this));
        }
        return now;
    }

    public <T> List<T> list(String sql, Row.Mapper<T> mapper, @Nullable Object... parameters) {
        try {
            Link.Prepared prepared = link.prepare(sql);
            try (ResultSet results = bind(prepared.statement(), parameters).executeQuery()) {
                List<T> values = new ArrayList<>();
                Row row = new Row(results, prepared.columns());
                while (results.next()) {
                    values.add(mapper.map(row));
                }
                return values;
            }
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    /** The only row of a query that has at most one. */
    public <T> Optional<T> one(String sql, Row.Mapper<T> mapper, @Nullable Object... parameters) {
        List<T> values = list(sql, mapper, parameters);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.getFirst());
    }

    public boolean exists(String sql, @Nullable Object... parameters) {
        return !list(sql + " limit 1", _ -> true, parameters).isEmpty();
    }

    /** The column {@code n} of a query's only row; 0 if that is null or there is no row. */
    public long number(String sql, @Nullable Object... parameters) {
        return one(sql, row -> row.number("n"), parameters).orElse(0L);
    }

    /** The column {@code n} of every row. */
    public List<Long> numbers(String sql, @Nullable Object... parameters) {
        return list(sql, row -> row.number("n"), parameters);
    }

    /** Runs a statement and returns how many rows it changed. */
    public int update(String sql, @Nullable Object... parameters) {
        try {
            return bind(link.prepare(sql).statement(), parameters).executeUpdate();
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    /** Runs a statement once for each list of parameters, in one trip to the database. */
    public void updateEach(String sql, List<@Nullable Object[]> rows) {
        if (rows.isEmpty()) {
            return;
        }
        try {
            PreparedStatement statement = link.prepare(sql).statement();
            for (@Nullable Object[] row : rows) {
                bind(statement, row).addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    /** That many parameter marks, for an {@code in (…)} list. */
    public static String marks(int count) {
        return String.join(",", Collections.nCopies(count, "?"));
    }

    /** Makes a read that found something to put right start again as a write in that project. */
    public void needWrite(long project) {
        if (!writable) {
            throw new NeedsWrite(project);
        }
    }

    /** Wakes those who watch the topic, on every node, if and when this transaction commits. */
    public void signal(String topic) {
        topics.add(topic);
    }

    /** Runs something quick on this node, if and when this transaction commits. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException {
        for (int i = 1; i <= parameters.length; i++) {
            switch (parameters[i - 1]) {
                case null -> statement.setNull(i, Types.NULL);
                case String text -> statement.setString(i, text);
                case Long number -> statement.setLong(i, number);
                case Integer number -> statement.setLong(i, number);
                case Double number -> statement.setDouble(i, number);
                case Boolean flag -> statement.setLong(i, flag ? 1 : 0);
                case Instant time -> statement.setLong(i, time.toEpochMilli());
                case Enum<?> word -> statement.setString(i, word.name().toLowerCase(Locale.ROOT));
                case byte[] bytes -> statement.setBytes(i, bytes);
                case Object other -> throw new IllegalArgumentException("cannot store a " + other.getClass());
            }
        }
        return statement;
    }

    private RuntimeException failure(String sql, SQLException cause) {
        link.forget(sql);
        return database.isOutage(cause) ? outage(cause) : new IllegalStateException(sql, cause);
    }

    static Problem outage(SQLException cause) {
        LOG.warn("The database is unavailable: {}", cause.getMessage());
        return Problem.unavailable("The hub cannot use its database just now; its log has the cause.");
    }
}
