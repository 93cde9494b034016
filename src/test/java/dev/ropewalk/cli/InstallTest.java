package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Folders;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs and updates, as an ordinary user who has no checkout. */
class InstallTest {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final String GIT = "git -C origin -c user.name=test -c user.email=test@example.com ";

    @TempDir
    Path home;

    @Test
    void anUpdateIsWholeOrNothingAndDisturbsNeitherARunningHubNorAnAgentsHost() throws IOException {
        Path launcher = home.resolve("my prefix/bin/ropewalk");
        Files.copy(Release.archive(), home.resolve("ropewalk.tar.gz"));
        Files.copy(Path.of(Release.archive() + ".sha256"), home.resolve("ropewalk.tar.gz.sha256"));
        Jar.at(home)
                .through("cp", "-R")
                .run(Path.of("scripts").toAbsolutePath().toString(), ".")
                .ok();
        if (ROOT) {
            Jar.at(home).through("chown").run("-R", "65534:65534", ".").ok();
        }
        sh("mkdir tmp && scripts/install ropewalk.tar.gz --prefix 'my prefix' && rm -r scripts")
                .ok();
        // With AOTMode=on, a start-up cache that did not survive the move is an error.
        Jar ropewalk = asUser(launcher.toString())
                .in(Path.of("/"))
                .with("ROPEWALK_JAVA_OPTS", "-XX:AOTMode=on -Djava.io.tmpdir=" + home.resolve("tmp"));
        Path first = Files.readSymbolicLink(launcher);

        try (Jar.Served hub = ropewalk.serve()) {
            ropewalk.run("configure", "agent-toolkit", "--host", "cursor").ok();
            assertThat(ropewalk.run("update").ok().out()).contains("up to date");

            sh("chmod u-w '" + first.getParent() + "'").ok();
            assertThat(ropewalk.run("update").err()).contains("as the user who installed it");
            sh("chmod u+w '" + first.getParent() + "'; echo >>ropewalk.tar.gz").ok();
            assertRefused(ropewalk.run("update"), "does not match the checksum");
            sh("""
                    mkdir -p foreign/runtime && echo 'exit 126' >foreign/ropewalk && chmod +x foreign/ropewalk
                    tar czf foreign.tar.gz foreign && sha256sum foreign.tar.gz >foreign.tar.gz.sha256
                    """).ok();
            assertRefused(ropewalk.run("update", home + "/foreign.tar.gz"), "does not run on this machine");
            assertRefused(ropewalk.run("update", "http://hub.invalid/ropewalk.tar.gz"), "https");

            // A repository whose build hands over the same archive, which spares this test Maven and jlink.
            Files.copy(Release.archive(), home.resolve("built.tar.gz"));
            Files.copy(Path.of(Release.archive() + ".sha256"), home.resolve("built.tar.gz.sha256"));
            sh("git init -q origin && mkdir origin/scripts").ok();
            commit("exit 1");
            assertRefused(ropewalk.run("update", "file://" + home + "/origin"), "does not build");
            assertThat(Files.readSymbolicLink(launcher)).isEqualTo(first);
            assertThat(builds()).hasSize(1);

            commit("echo ~/built.tar.gz");
            ropewalk.run("update", "file://" + home + "/origin").ok();
            Path second = Files.readSymbolicLink(launcher);
            assertThat(ropewalk.run("update").ok().out()).contains("up to date with file://");
            commit("echo ~/built.tar.gz # a later commit");
            ropewalk.run("update").ok();
            assertThat(Files.readSymbolicLink(launcher)).isNotIn(first, second);
            assertThat(home.resolve("my prefix/lib/ropewalk/current/examples").toRealPath())
                    .isEqualTo(launcher.toRealPath().resolveSibling("examples"));

            // The hub is two releases behind, and now loads classes that it had no need of before.
            assertThat(first).exists();
            assertThat(Api.send(new Api(hub.url(), "main", hub.ownerKey()).request("/metrics"))
                            .body())
                    .contains("jvm_memory_used_bytes", "process_files_open_files");
            assertThat(home.resolve(".cursor/mcp.json")).content().contains('"' + launcher.toString() + '"');
            assertThat(ropewalk.run("doctor").ok().out()).containsPattern("cursor.*lists \\d+ tools");
        }
        assertThat(home.resolve("tmp")).as("after a kill").isEmptyDirectory();
    }

    @Test
    void theReleasesRuntimeServesFromPostgresql() {
        try (Jar.Served hub = Release.at(home)
                .with("ROPEWALK_DATABASE_URL", Db.POSTGRESQL.newUrl())
                .serve()) {
            assertThat(new Api(hub.url(), "main", hub.ownerKey())
                            .call("task.create", "title", "A task")
                            .at("/task/id")
                            .asString())
                    .isEqualTo("T-1");
        }
    }

    private static void assertRefused(Jar.Result update, String why) {
        assertThat(update.err()).contains(why, "Nothing was changed.");
        assertThat(update.exit()).isEqualTo(1);
    }

    private List<Path> builds() {
        return Folders.entries(home.resolve("my prefix/lib/ropewalk")).stream()
                .filter(entry -> !entry.endsWith("current"))
                .toList();
    }

    private void commit(String packaging) {
        sh("printf '#!/bin/sh\\n%s\\n' '" + packaging + "' >origin/scripts/package; chmod +x origin/scripts/package; "
                        + GIT + "add .; " + GIT + "commit -qm change")
                .ok();
    }

    private Jar.Result sh(String script) {
        return asUser("sh").run("-ec", script);
    }

    private Jar asUser(String program) {
        List<String> words = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : List.of());
        words.add(program);
        return Jar.at(home).through(words.toArray(String[]::new));
    }
}
