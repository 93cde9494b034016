package dev.ropewalk.store;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The database, which holds the whole truth. */
public final class Store implements AutoCloseable {
    /** The lane of writes that belong to no project. */
    public static final long HUB = 0;

    /** The lane of access records and clean-ups, for which no caller's write should wait. */
    public static final long BACKGROUND = -1;

    private final Path directory;
    private final Database database;
    private final Signals signals;
    private final ToLongFunction<Tx> clock;
    private final Writer writer;

    private Store(Path directory, Database database, Signals signals, @Nullable InstantSource fixedClock) {
        this.directory = directory.toAbsolutePath();
        this.database = database;
        this.signals = signals;
        this.clock = fixedClock == null ? database::now : _ -> fixedClock.millis();
        this.writer = new Writer(database, clock, signals);
    }

    /**
     * Opens PostgreSQL at the URL or, without one, SQLite in the directory, and brings its schema up to date.
     *
     * @param clock replaces the database's clock, so that time can be moved
     */
    public static Store open(Path directory, @Nullable String url, @Nullable InstantSource clock) {
        Signals signals = new Signals();
        Database database = url == null ? Sqlite.open(directory) : Postgres.open(url, signals);
        Store store = new Store(directory, database, signals, clock);
        try {
            Migrations.apply(store, database);
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Reads one snapshot. The work is run again as a write if it calls {@link Tx#needWrite}. */
    public <T> T read(Function<Tx, T> work) {
        long project;
        try {
            Link link = database.beginRead();
            try {
                return work.apply(new Tx(database, link, false, clock));
            } catch (Tx.NeedsWrite e) {
                project = e.project;
            } finally {
                database.end(link, false);
            }
        } catch (SQLException e) {
            throw Tx.outage(e);
        }
        return write(project, work);
    }

    /** Runs the work alone among the project's writes, and returns once it is on disk. If it throws, it is undone. */
    public <T> T write(long project, Function<Tx, T> work) {
        return writer.run(database.laneOf(project), work);
    }

    Database database() {
        return database;
    }

    public Signals signals() {
        return signals;
    }

    /** The hub's data directory. */
    public Path directory() {
        return directory;
    }

    /** Changes whenever the data may have been replaced by a backup. All nodes agree on it. */
    public String instance(Tx tx) {
        return database.instance(tx);
    }

    /** The kind of database, for people to read. */
    public String name() {
        return database.name();
    }

    @Override
    public void close() {
        signals.close();
        writer.close();
        database.close();
    }
}
