package dev.ropewalk.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** The embedded database: one writer, a few readers, and a lock that keeps a second hub out. */
final class Sqlite implements Database {
    private static final Logger LOG = LoggerFactory.getLogger(Sqlite.class);
    private static final Set<Integer> OUTAGES = Set.of(
            SQLiteErrorCode.SQLITE_BUSY.code,
            SQLiteErrorCode.SQLITE_LOCKED.code,
            SQLiteErrorCode.SQLITE_NOMEM.code,
            SQLiteErrorCode.SQLITE_READONLY.code,
            SQLiteErrorCode.SQLITE_IOERR.code,
            SQLiteErrorCode.SQLITE_FULL.code,
            SQLiteErrorCode.SQLITE_CANTOPEN.code);

    private final String opening = Ids.next("open");
    private final FileChannel lock;
    private final SQLiteDataSource source;
    private final Link writer;
    private final List<Link> all = new ArrayList<>();

    // Last in, first out, so that a quiet hub keeps to the one reader whose statements are prepared.
    private final Deque<Link> idleReaders = new ConcurrentLinkedDeque<>();
    private final Semaphore freeReaders = new Semaphore(0);

    private Sqlite(FileChannel lock, Path file) throws SQLException {
        this.lock = lock;
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setBusyTimeout(5_000);
        config.setGetGeneratedKeys(false);
        config.setJournalSizeLimit(64 << 20);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
        writer = connect("pragma cache_size = -16000");
        writer.execute("pragma fullfsync = on");
        // Most commits rewrite the same few pages, and a rarer checkpoint copies each of them once for many.
        writer.execute("pragma wal_autocheckpoint = 8000");
        for (int i = 0; i < Runtime.getRuntime().availableProcessors() + 2; i++) {
            idleReaders.add(connect("pragma query_only = on"));
            freeReaders.release();
        }
    }

    static Sqlite open(Path directory) {
        SqliteLibrary.load();
        Path file = directory.resolve(Copies.FILE);
        try {
            return new Sqlite(lock(directory), file);
        } catch (IOException | SQLException e) {
            throw Problem.invalid(
                    "Cannot open " + file + ": " + e.getMessage(),
                    "Check that it is a Ropewalk database and that you may write to it, or give another --data.");
        }
    }

    /** The system drops this lock with the process, so nothing is left to clean up after a kill. */
    private static FileChannel lock(Path directory) throws IOException {
        FileChannel channel = FileChannel.open(directory.resolve("hub.lock"), CREATE, WRITE);
        try {
            if (channel.tryLock() != null) {
                return channel;
            }
        } catch (OverlappingFileLockException e) {
            LOG.debug("This process holds the lock", e);
        }
        channel.close();
        throw Problem.conflict(
                "already_running",
                "Another hub is already using " + directory + ".",
                "Use that hub, stop it, or give this one another --data.");
    }

    private Link connect(String pragma) throws SQLException {
        Link link = new Link(source.getConnection());
        all.add(link);
        link.execute(pragma);
        // The driver follows each statement with a probe for an open transaction unless it believes in one.
        // We begin and end transactions in SQL, so it is told once and its own is closed.
        link.connection().setAutoCommit(false);
        link.execute("commit");
        return link;
    }

    @Override
    public Link beginRead() throws SQLException {
        try {
            if (!freeReaders.tryAcquire(Limits.CALL.toMillis(), MILLISECONDS)) {
                throw new SQLException("every reader is busy");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("interrupted", e);
        }
        return begin(idleReaders.removeFirst(), "begin");
    }

    @Override
    public Link beginWrite(long lane) throws SQLException {
        return begin(writer, "begin immediate");
    }

    private Link begin(Link link, String sql) throws SQLException {
        try {
            link.execute(sql);
            return link;
        } catch (SQLException e) {
            end(link, false);
            throw e;
        }
    }

    @Override
    public void commit(Link link) throws SQLException {
        link.execute("commit");
    }

    @Override
    public void end(Link link, boolean committed) {
        try {
            if (!committed) {
                link.execute("rollback");
            }
        } catch (SQLException e) {
            LOG.debug("SQLite had already ended the transaction", e);
        }
        if (!link.equals(writer)) {
            idleReaders.addFirst(link);
            freeReaders.release();
        }
    }

    @Override
    public long laneOf(long project) {
        return Store.HUB;
    }

    @Override
    public long now(Tx tx) {
        return System.currentTimeMillis();
    }

    @Override
    public void announce(Collection<String> topics) {
        // There is no other node.
    }

    @Override
    public boolean isOutage(SQLException failure) {
        return OUTAGES.contains(failure.getErrorCode() & 0xff);
    }

    @Override
    public void indexWords(Tx tx, String table, long id, Collection<String> words) {
        tx.update("insert or replace into " + table + " (rowid, words) values (?, ?)", id, String.join(" ", words));
    }

    @Override
    public String wordMatches(Tx tx, String table, String query, long above, long below) {
        return "select rowid as id from " + table + " where " + table + " match ?";
    }

    @Override
    public String wordQuery(List<String> words, boolean beginnings) {
        return words.stream()
                .map(word -> '"' + word + (beginnings ? "\"*" : "\""))
                .collect(joining(" "));
    }

    @Override
    public String instance(Tx tx) {
        return opening;
    }

    @Override
    public String name() {
        return "sqlite";
    }

    @Override
    public Map<String, String> types() {
        return Map.of(
                "long", "integer",
                "serial", "integer primary key",
                "bytes", "blob",
                "bytewise", "",
                "clustered", "without rowid");
    }

    @Override
    public DataSource dataSource() {
        return source;
    }

    @Override
    public String tableExists() {
        return "select 1 from sqlite_schema where name = ?";
    }

    @Override
    public void close() {
        try (lock) {
            for (Link link : all.reversed()) {
                link.connection().close();
            }
        } catch (IOException | SQLException e) {
            LOG.warn("Could not close the database", e);
        }
    }
}
