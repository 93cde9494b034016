package dev.ropewalk.store;

import dev.ropewalk.core.Ids;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries signals between nodes. They are sent after the commit and apart from it, because a transaction that
 * notifies takes a lock that every other one needs in order to commit.
 */
final class PostgresNotices implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresNotices.class);

    /** A payload holds 8,000 bytes, and a topic is a word and a number or two. */
    private static final int TOPICS_A_NOTICE = 100;

    private static final int COALESCE_MILLIS = 2;

    private interface Loop {
        void run(Connection connection) throws SQLException, InterruptedException;
    }

    private final String node = Ids.next("node");
    private final DataSource source;
    private final Signals signals;
    private final Set<String> unsent = ConcurrentHashMap.newKeySet();
    private final Semaphore bell = new Semaphore(0);
    private final List<Thread> threads;

    PostgresNotices(DataSource source, Signals signals) {
        this.source = source;
        this.signals = signals;
        threads = List.of(start("notices-in", this::listen), start("notices-out", this::announce));
    }

    void send(Collection<String> topics) {
        if (unsent.addAll(topics)) {
            bell.release();
        }
    }

    private Thread start(String name, Loop loop) {
        return Thread.ofPlatform().name(name).daemon().start(() -> {
            try {
                while (!Thread.interrupted()) {
                    try (Connection connection = source.getConnection()) {
                        loop.run(connection);
                    } catch (SQLException e) {
                        LOG.debug("Reconnecting", e);
                        Thread.sleep(250);
                    }
                }
            } catch (InterruptedException e) {
                LOG.debug("Stopped", e);
            }
        });
    }

    private void listen(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("listen ropewalk");
        }
        signals.fireAll();
        while (!Thread.currentThread().isInterrupted()) {
            for (PGNotification notice : connection.unwrap(PGConnection.class).getNotifications(500)) {
                List<String> words = List.of(notice.getParameter().split(" "));
                if (!words.getFirst().equals(node)) {
                    signals.fire(words.subList(1, words.size()));
                }
            }
        }
    }

    private void announce(Connection connection) throws SQLException, InterruptedException {
        try (PreparedStatement notify = connection.prepareStatement("select pg_notify('ropewalk', ?)")) {
            while (true) {
                if (unsent.isEmpty()) {
                    bell.acquire();
                }
                bell.drainPermits();
                List<String> topics = unsent.stream().limit(TOPICS_A_NOTICE).toList();
                topics.forEach(unsent::remove);
                try {
                    notify.setString(1, node + " " + String.join(" ", topics));
                    notify.execute();
                } catch (SQLException e) {
                    unsent.addAll(topics);
                    throw e;
                }
                Thread.sleep(COALESCE_MILLIS);
            }
        }
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }
}
