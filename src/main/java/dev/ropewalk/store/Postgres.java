package dev.ropewalk.store;

import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.ropewalk.core.Problem;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** PostgreSQL, which any number of nodes may share. */
final class Postgres implements Database {
    private static final Logger LOG = LoggerFactory.getLogger(Postgres.class);

    /** SQLSTATE classes: connection, rolled back, resources, operator intervention, system. */
    private static final Set<String> OUTAGES = Set.of("08", "40", "53", "57", "58");

    /**
     * Every statement has an index to use. Statistics lag behind a table that fills quickly, and a cached plan that
     * scanned it while it was empty would go on scanning it. With pages next to free, the plan that visits the fewest rows
     * wins; otherwise it is a walk of the primary key, which passes every finished task before the first open one.
     */
    private static final String SESSION = "set enable_seqscan = off; set jit = off; set statement_timeout = '45s';"
            + " set seq_page_cost = 0.05; set random_page_cost = 0.05";

    private static final int SAMPLED_ROWS = 64;
    private static final int COMMON_IN_SAMPLE = 4;

    private final DataSource source;
    private final HikariDataSource readers;
    private final HikariDataSource writers;
    private final PostgresNotices notices;

    private Postgres(DataSource source, Signals signals) {
        this.source = source;
        readers = pool(source, true);
        writers = pool(source, false);
        notices = new PostgresNotices(source, signals);
    }

    static Postgres open(String url, Signals signals) {
        try {
            return new Postgres(PostgresUrl.dataSource(url), signals);
        } catch (HikariPool.PoolInitializationException e) {
            throw unreachable(e);
        }
    }

    static Problem unreachable(Exception cause) {
        return Problem.invalid(
                "Cannot reach PostgreSQL: " + cause.getMessage(),
                "Check its URL, and that the server runs and the database exists.");
    }

    private static HikariDataSource pool(DataSource source, boolean reading) {
        HikariConfig config = new HikariConfig();
        config.setPoolName(reading ? "readers" : "writers");
        config.setDataSource(source);
        config.setAutoCommit(false);
        config.setReadOnly(reading);
        // A writer must see what the lane's last holder committed, so it cannot keep the snapshot of its first
        // statement.
        config.setTransactionIsolation(reading ? "TRANSACTION_REPEATABLE_READ" : "TRANSACTION_READ_COMMITTED");
        config.setConnectionInitSql(SESSION);
        config.setIsolateInternalQueries(true);
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(8);
        config.setConnectionTimeout(10_000);
        return new HikariDataSource(config);
    }

    @Override
    public Link beginRead() throws SQLException {
        return new Link(readers.getConnection());
    }

    @Override
    public Link beginWrite(long lane) throws SQLException {
        Link link = new Link(writers.getConnection());
        try {
            PreparedStatement lock =
                    link.prepare("select pg_advisory_xact_lock(?)").statement();
            lock.setLong(1, lane);
            lock.execute();
            return link;
        } catch (SQLException e) {
            end(link, false);
            throw e;
        }
    }

    @Override
    public void commit(Link link) throws SQLException {
        link.connection().commit();
    }

    @Override
    public void end(Link link, boolean committed) {
        try (Connection connection = link.connection()) {
            connection.rollback();
        } catch (SQLException e) {
            LOG.debug("The connection was already lost", e);
        }
    }

    @Override
    public long laneOf(long project) {
        return project;
    }

    @Override
    public long now(Tx tx) {
        return tx.number("select (extract(epoch from clock_timestamp()) * 1000)::bigint as n");
    }

    @Override
    public void announce(Collection<String> topics) {
        notices.send(topics);
    }

    @Override
    public boolean isOutage(SQLException failure) {
        String state = failure.getSQLState();
        return failure instanceof SQLTransientConnectionException
                || state == null
                || OUTAGES.contains(state.substring(0, 2));
    }

    @Override
    public void indexWords(Tx tx, String table, long id, Collection<String> words) {
        tx.update(
                "insert into " + table + " (id, words) values (?, array_to_tsvector(string_to_array(?, ' ')))"
                        + " on conflict (id) do update set words = excluded.words",
                id,
                String.join(" ", words));
    }

    @Override
    public String wordMatches(Tx tx, String table, String query, long above, long below) {
        long sampled = tx.number(
                "select count(*) as n from " + table
                        + " where coalesce(words @@ ?::tsquery, false) and id = any (array("
                        + "select generate_series(min(id), max(id), (max(id) - min(id)) / " + SAMPLED_ROWS
                        + " + 1) from "
                        + table + " where id > ? and id < ?))",
                query,
                above,
                below);
        // The index gives all its matches before the first, so for common words testing rows in order ends sooner.
        // The planner is left no choice: coalesce hides the index from it, and the offset hides the order.
        return "select id from " + table + " where "
                + (sampled >= COMMON_IN_SAMPLE
                        ? "coalesce(words @@ ?::tsquery, false)"
                        : "words @@ ?::tsquery offset 0");
    }

    @Override
    public String wordQuery(List<String> words, boolean beginnings) {
        return words.stream()
                .map(word -> "'" + word + (beginnings ? "':*" : "'"))
                .collect(joining(" & "));
    }

    @Override
    public String instance(Tx tx) {
        // Restoring a dump makes each table anew, under another number.
        return String.valueOf(tx.number("select 'projects'::regclass::oid::bigint as n"));
    }

    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public Map<String, String> types() {
        return Map.of(
                "long", "bigint",
                "serial", "bigint generated by default as identity primary key",
                "bytes", "bytea",
                "bytewise", "collate \"C\"",
                "clustered", "");
    }

    @Override
    public DataSource dataSource() {
        return source;
    }

    @Override
    public String tableExists() {
        return "select 1 where to_regclass(?) is not null";
    }

    @Override
    public void close() {
        notices.close();
        readers.close();
        writers.close();
    }
}
