package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Folders;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class BackupTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @EnumSource(Db.class)
    void aRestoredHubHasWhatWasBackedUpAndFencesOutEveryEarlierAgent(Db db) throws Exception {
        String url = db.newUrl();
        Jar jar = db == Db.SQLITE ? Jar.at(home) : Jar.at(home).with("ROPEWALK_DATABASE_URL", url);
        Path file = home.resolve("hub.backup");
        Job before;
        Job after;
        long seen;
        try (Jar.Served hub = jar.serve()) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            before = Job.take(owner, Job.task(owner, "held"));
            before.checkpoint("kept");
            before.start();
            Job.task(owner, "free");
            if (db == Db.SQLITE) {
                jar.run("backup", "--out", file.toString()).ok();
                assertThat(jar.run("backup", "--out", file.toString()).err()).contains("already exists");
                assertThat(jar.run("restore", file.toString()).err()).contains("already holds a hub");
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
            } else {
                assertThat(jar.run("backup", "--out", file.toString()).err()).contains("pg_dump");
                assertThat(jar.run("restore", "--finish").err()).contains("A node is serving");
                before.call("claim.renew");
                run("pg_dump", "--format=custom", "--file=" + file, url);
            }
            after = Job.take(owner, "T-2");
            seen = owner.call("events.list").path("last_seq").asLong();
        }

        Jar restored =
                Jar.at(home).with("ROPEWALK_DATA", home.resolve("restored").toString());
        if (db == Db.SQLITE) {
            restored.run("restore", file.toString()).ok();
        } else {
            restored = restored.with("ROPEWALK_DATABASE_URL", db.newUrl());
            run(
                    "pg_restore",
                    "--no-owner",
                    "--dbname=" + restored.variables().get("ROPEWALK_DATABASE_URL"),
                    file.toString());
            assertThat(restored.run("serve", "--port", "0").err()).contains("restore --finish");
            restored.run("restore", "--finish").ok();
        }

        try (Jar.Served hub = restored.serve()) {
            Api old = new Api(hub.url(), "main", before.agent().key());
            JsonNode held = old.as(hub.ownerKey()).call("work.prepare", "task", "T-1");
            assertThat(held.at("/checkpoint/summary").asString()).isEqualTo("kept");
            assertThat(held.at("/recovery/state").asString()).isEqualTo("unknown");
            before.by(old).refused("lease_expired", "claim.renew");
            after.by(old).refused("not_found", "claim.renew");
            assertThat(old.call("work.next").path("resume")).isEmpty();
            assertThat(Job.take(old, "T-2").taken().path("fence").asLong())
                    .isGreaterThan(after.taken().path("fence").asLong());
            assertThat(Api.each(old.call("events.list", "after", seen).path("events"), "type"))
                    .startsWith("ledger.restored")
                    .endsWith("claim.acquired");
        }
    }

    @Test
    void aFileThatIsNoWholeBackupOrAPlaceThatIsNotEmptyChangesNothing() throws IOException {
        Jar jar = Jar.at(home);
        try (Jar.Served _ = jar.serve()) {
            jar.run("backup", "--out", "whole.db").ok();
        }
        byte[] whole = Files.readAllBytes(home.resolve("whole.db"));
        Files.write(home.resolve("half.db"), Arrays.copyOf(whole, whole.length / 2));
        Files.writeString(home.resolve("empty.db"), "");

        for (String file : List.of("half.db", "empty.db")) {
            assertThat(jar.run("restore", "--data", "new", file).err()).as(file).contains("Cannot copy");
            assertThat(home.resolve("new")).isEmptyDirectory();
        }
        assertThat(jar.run("restore", "--data", "new", "absent.db").err()).contains("There is no file");

        Path left = Files.writeString(home.resolve("new/ropewalk.db-wal"), "a crashed hub's log");
        assertThat(jar.run("restore", "--data", "new", "whole.db").err()).contains("not empty", "ropewalk.db-wal");
        assertThat(home.resolve("new").toFile().listFiles()).containsExactly(left.toFile());
    }

    @Test
    void aSqliteHubMovesToPostgresqlWhole() throws Exception {
        Jar jar = Jar.at(home);
        String url = Db.POSTGRESQL.newUrl();
        List<JsonNode> before;
        Job job;
        try (Jar.Served hub = jar.serve()) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            jar.run("import", Path.of("examples/shortener").toAbsolutePath().toString())
                    .ok();
            jar.run(
                            "push",
                            Files.writeString(
                                            Files.createDirectory(home.resolve("code"))
                                                    .resolve("a.txt"),
                                            "needle é\n")
                                    .getParent()
                                    .toString())
                    .ok();
            job = Job.take(owner.member("dev", "developer"), "link-2", "request_id", "take");
            job.checkpoint("half é");
            before = readings(owner);
            assertThat(jar.run("migrate", "--to", url).err()).contains("Another hub");
            hub.running().stop();
        }

        String taken = Db.POSTGRESQL.newUrl();
        run("psql", "-qc", "drop schema public cascade; create schema public; create table theirs (n int)", taken);
        assertThat(jar.run("migrate", "--to", taken).err())
                .contains("must hold a hub or nothing")
                .doesNotContain("\tat ");
        jar.run("migrate", "--to", url).ok();

        assertThat(jar.run("migrate", "--to", url).err()).contains("already holds a hub");
        Folders.delete(jar.data().resolve("cache"));
        try (Jar.Served hub = jar.with("ROPEWALK_DATABASE_URL", url).serve()) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            assertThat(readings(owner)).isEqualTo(before);
            Api dev = owner.as(job.agent().key());
            assertThat(dev.call("work.take", "task", "link-2", "request_id", "take")
                            .path("replayed")
                            .asBoolean())
                    .isTrue();
            job.by(dev).deliver();
            Eventually.holds(() ->
                    assertThat(owner.call("audit.list").toString()).contains("delivery.submit_and_request_review"));
        }
        assertThat(jar.run("backup", "--out", "stale.db").err()).contains("last ran on PostgreSQL");
        assertThat(jar.run("serve", "--port", "0").err()).contains("last ran on PostgreSQL");
    }

    private static List<JsonNode> readings(Api owner) {
        JsonNode found = owner.call("work.search", "query", "address");
        assertThat(found.path("tasks")).isNotEmpty();
        return List.of(
                found,
                owner.call("work.list"),
                owner.call("work.prepare", "task", "link-2"),
                owner.call("events.list"),
                owner.call("members.list"),
                owner.call("code_grep", "pattern", "needle"));
    }

    private static void run(String... command) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder(command).inheritIO().start().waitFor()).isZero();
    }
}
