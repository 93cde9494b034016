package dev.ropewalk.testing;

import dev.ropewalk.core.Operation;
import dev.ropewalk.server.Hub;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A real hub in this process, on a clock that tests can move forward. */
public final class TestHub implements AutoCloseable {
    private static final Map<Db, TestHub> SHARED = new EnumMap<>(Db.class);

    private final Path data = Scratch.folder();
    private final String databaseUrl;
    private final int rateLimit;
    private final AtomicLong aheadMillis = new AtomicLong();
    private final AtomicInteger projects = new AtomicInteger();
    private Hub hub;

    public TestHub(Db db, int rateLimit) {
        this.databaseUrl = db.newUrl();
        this.rateLimit = rateLimit;
        hub = Hub.start(settings(0));
    }

    /** The hub that all suites share; each test takes a project of its own in it. */
    public static synchronized TestHub shared(Db db) {
        return SHARED.computeIfAbsent(db, _ -> {
            TestHub hub = new TestHub(db, 0);
            Scratch.atExit(hub);
            return hub;
        });
    }

    public Hub.Settings settings(int port) {
        return new Hub.Settings(data, "127.0.0.1", port, null, "main", databaseUrl, rateLimit, this::now);
    }

    public URI url() {
        return hub.url();
    }

    public Path data() {
        return data;
    }

    /** Null on SQLite. */
    public String databaseUrl() {
        return databaseUrl;
    }

    public List<Operation> operations() {
        return hub.registry().operations();
    }

    public Instant now() {
        return Instant.now().plusMillis(aheadMillis.get());
    }

    public void advance(Duration time) {
        aheadMillis.addAndGet(time.toMillis());
    }

    /** The owner's key, in the project {@code main}. */
    public Api owner() {
        try {
            return new Api(
                    url(), "main", Files.readString(data.resolve("owner.key")).strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The owner's key, in a new project. */
    public Api newProject() {
        String key = "project-" + projects.incrementAndGet();
        Api owner = owner();
        owner.call("project.create", "key", key);
        return owner.in(key);
    }

    /** Stops the hub and starts it again, on the same data and port. */
    public void restart() {
        int port = url().getPort();
        hub.close();
        hub = Hub.start(settings(port));
    }

    @Override
    public void close() {
        hub.close();
    }
}
