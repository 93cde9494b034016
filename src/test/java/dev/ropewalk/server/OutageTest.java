package dev.ropewalk.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.TestHub;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The hub says {@code unavailable} while its database cannot serve, and then goes on with no restart. */
class OutageTest {
    @Test
    void aFullDisk(@TempDir Path home) throws Exception {
        try (Jar.Served hub = Jar.at(home).serve()) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            Job.task(owner, "before");

            // No file of that process can grow, as on a full disk.
            limitFiles(hub, Files.size(Jar.at(home).data().resolve("ropewalk.db-wal")) + ":");
            assertThat(AtOnce.run(
                            8,
                            i -> owner.attempt("task.create", "title", "during", "request_id", "r" + i)
                                    .code()))
                    .containsOnly("unavailable");
            assertThat(owner.call("work.list").path("total").asInt()).isEqualTo(1);
            limitFiles(hub, "unlimited:");

            assertThat(Job.task(owner, "during", "request_id", "r0")).isEqualTo("T-2");
            Eventually.holds(() -> assertThat(Api.each(owner.call("audit.list").path("events"), "status"))
                    .filteredOn("503"::equals)
                    .hasSize(8));
        }
    }

    @Test
    void aLockedDatabase() throws SQLException {
        try (TestHub hub = new TestHub(Db.SQLITE, 0);
                var other =
                        DriverManager.getConnection("jdbc:sqlite:" + hub.data().resolve("ropewalk.db"));
                var statement = other.createStatement()) {
            statement.execute("begin immediate");
            hub.owner().refused("unavailable", "task.create", "title", "during");
            hub.owner().call("work.list");
            statement.execute("rollback");

            assertThat(Job.task(hub.owner(), "after")).isEqualTo("T-1");
        }
    }

    @Test
    void aVanishedPostgresql() {
        try (TestHub hub = new TestHub(Db.POSTGRESQL, 0)) {
            Api owner = hub.owner();
            Job job = Job.take(owner, Job.task(owner, "before"));

            Db.crashPostgresql(() -> {
                assertThat(AtOnce.run(
                                3,
                                i -> i == 0
                                        ? Api.send(owner.request("/readyz")).statusCode()
                                        : owner.attempt(i == 1 ? "work.list" : "work.take")
                                                .status()))
                        .containsOnly(503);
                assertThat(Api.send(owner.request("/healthz")).statusCode()).isEqualTo(200);
            });

            Eventually.holds(() -> job.checkpoint("after"));
        }
    }

    @Test
    void clientsThatStopReadingHoldNobodyUp() throws IOException {
        Api owner = TestHub.shared(Db.SQLITE).newProject();
        Job.task(owner, "large", "description", "x".repeat(170_000));
        String body = Api.object("task", "T-1", "max_context_bytes", 250_000).toString();
        String request = "POST /v1/projects/" + owner.project()
                + "/work.prepare HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + owner.key()
                + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
        List<Socket> deaf = new ArrayList<>();
        try {
            for (int i = 0; i < 12; i++) {
                deaf.add(new Socket(owner.base().getHost(), owner.base().getPort()));
                deaf.getLast().getOutputStream().write(request.repeat(100).getBytes(UTF_8));
            }

            assertThat(IntStream.range(0, 50).mapToObj(_ -> Job.status(owner, Job.task(owner, "meanwhile"))))
                    .containsOnly("open");
        } finally {
            for (Socket socket : deaf) {
                socket.close();
            }
        }
    }

    private static void limitFiles(Jar.Served hub, String bytes) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder(
                                "prlimit",
                                "--pid",
                                String.valueOf(hub.running().process().pid()),
                                "--fsize=" + bytes)
                        .inheritIO()
                        .start()
                        .waitFor())
                .isZero();
    }
}
