package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ropewalk.store.Migrations;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.TestHub;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StartingTest {
    @ParameterizedTest
    @EnumSource(Db.class)
    void aSessionAndItsLeaseOutliveARestart(Db db) {
        try (TestHub hub = new TestHub(db, 0)) {
            Job job = Job.take(hub.owner(), Job.task(hub.owner(), "durable"));

            hub.restart();

            job.checkpoint("still mine");
            assertThat(PosixFilePermissions.toString(permissions(hub.data()))).isEqualTo("rwx------");
            assertThat(PosixFilePermissions.toString(permissions(hub.data().resolve("owner.key"))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void aSecondHubOnTheSameDirectoryIsRefusedAndTheFirstGoesOn(@TempDir Path home) {
        try (Jar.Served first = Jar.at(home).serve()) {
            Jar.Result second = Jar.at(home).run("serve", "--port", "0");

            assertThat(second.exit()).isNotZero();
            assertThat(second.err()).contains("Another hub");
            Job.task(new Api(first.url(), "main", first.ownerKey()), "unharmed");
        }
    }

    @ParameterizedTest
    @EnumSource(Db.class)
    void aNewerDatabaseIsRefused(Db db) throws SQLException {
        TestHub hub = new TestHub(db, 0);
        hub.close();
        String url = db == Db.SQLITE
                ? "jdbc:sqlite:" + hub.data().resolve("ropewalk.db")
                : "jdbc:" + hub.databaseUrl().replace("test@", "") + "?user=test";
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            // This also proves that LATEST is the newest migration's number.
            assertThat(statement.executeUpdate(
                            "update flyway_schema_history set version = '9999' where cast(version as integer) >= "
                                    + Migrations.LATEST))
                    .isEqualTo(1);
        }

        assertThatThrownBy(() -> Hub.start(hub.settings(0))).hasMessageContaining("newer than this build");
    }

    @Test
    void aFloodingCredentialIsLimitedAndAnotherIsNot() {
        try (TestHub hub = new TestHub(Db.SQLITE, 5)) {
            Api flooder = hub.owner().member("flooder", "reader");

            List<HttpResponse<String>> replies = AtOnce.run(
                    60, _ -> Api.send(flooder.request("/v1/whoami").POST(HttpRequest.BodyPublishers.noBody())));

            assertThat(replies)
                    .filteredOn(reply -> reply.statusCode() == 429)
                    .isNotEmpty()
                    .allMatch(reply -> reply.headers().firstValue("Retry-After").isPresent()
                            && reply.body().contains("rate_limited"));
            hub.owner().call("whoami");
        }
    }

    private static Set<java.nio.file.attribute.PosixFilePermission> permissions(Path path) {
        try {
            return Files.getPosixFilePermissions(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
