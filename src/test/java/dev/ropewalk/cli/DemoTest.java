package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Person;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** From the plain jar; GuidesTest starts it from an install. */
class DemoTest {
    @TempDir
    Path home;

    @TempDir
    Path otherHome;

    @Test
    void itsAgentsFinishEverythingWithAVisitorsHelpAndItLeavesNothingBehind() throws IOException {
        Path temporary = Files.createDirectory(home.resolve("tmp"));
        // None of the user's own settings may reach it.
        Files.writeString(home.resolve(".gitconfig"), "[commit]\ngpgsign = true\n[gpg]\nprogram = false\n");
        // Nor may a Node.js that is too old for the examples stop it.
        Path node = Files.writeString(
                Files.createDirectory(home.resolve("bin")).resolve("node"), "#!/bin/sh\necho bad option; exit 9\n");
        Files.setPosixFilePermissions(node, PosixFilePermissions.fromString("rwx------"));
        Jar jar = Jar.at(home)
                .with("PATH", node.getParent() + ":" + System.getenv("PATH"))
                .with("ROPEWALK_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary)
                .with("ROPEWALK_DATABASE_URL", "not the demo's")
                .with("ROPEWALK_API_KEY", "rwk_of_another_hub");
        // A hub that runs as root hands its handlers to another user, who must be able to pass through.
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx--x--x"));
        try (Jar.Running killed = jar.start("demo")) {
            killed.await("Setting up");
        }
        assertThat(temporary).isNotEmptyDirectory();
        try (Jar.Running demo = jar.start("demo", "--pace", "0")) {
            Path data = Path.of(demo.await("(?<=ROPEWALK_DATA=)\\S+(?= )"));
            URI url = URI.create(demo.await("(?<=serving at )\\S+"));
            Person visitor = Person.byLink(url, demo.await("http\\S+/signin\\S+"));
            Api owner = new Api(
                    url, "examples", Files.readString(data.resolve("owner.key")).strip());
            assertThat(visitor.get("/p/examples").body())
                    .contains("2,048 characters", "Give one address one code", "failed: bad option");

            assertReachedDespiteALogin(url, demo.await("export .*/v1"));

            visitor.post(
                    "/p/examples/do/wait.resolve",
                    "wait_id",
                    owner.call("work.prepare", "task", "LINK-4")
                            .at("/waits/0/wait_id")
                            .asString(),
                    "answer",
                    "Yes.");
            Api reviewer = owner.member("visitor", "reviewer");
            JsonNode first = reviewer.call("work.prepare", "task", "LINK-3").path("review");
            reviewer.call(
                    "review.decide",
                    "review_id",
                    first.path("review_id"),
                    "head",
                    first.path("head"),
                    "decision",
                    "return",
                    "comment",
                    "Once more.");
            Eventually.holds(() -> {
                for (JsonNode review : reviewer.call("work.next").path("reviews")) {
                    // The demo's own reviewer may come first.
                    var _ = reviewer.attempt(
                            "review.decide",
                            "review_id",
                            review.path("review_id"),
                            "head",
                            review.path("head"),
                            "decision",
                            "approve");
                }
                assertThat(Api.each(owner.call("work.list").path("tasks"), "status"))
                        .hasSize(13)
                        .containsOnly("accepted");
                assertThat(Api.send(owner.request("/v1/projects/examples/read/src/server.mjs"))
                                .body())
                        .contains("visits");
            });
            JsonNode groups = owner.call(
                    "run_groups",
                    "organization",
                    "default",
                    "project",
                    "examples",
                    "benchmark",
                    "durations",
                    "version",
                    "v1");
            assertThat(groups.findValues("passed").stream().map(JsonNode::asInt))
                    .contains(10, 20, 22, 24);

            assertThat(demo.stop().ok().err())
                    .doesNotContain("Exception", "Left out")
                    .doesNotContainPattern("failed(?!: bad option)");
        }
        assertThat(temporary).isEmptyDirectory();
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("tmp", "bin", ".gitconfig");
    }

    private void assertReachedDespiteALogin(URI demo, String export) {
        Jar user = Jar.at(otherHome);
        try (Jar.Served own = user.serve()) {
            user.run("configure", "agent-toolkit", "--host", "codex").ok();
            user.run("switch", "--profile", "codex-main").ok();
            Jar pointed = user;
            for (String setting : export.substring("export ".length()).split(" ", -1)) {
                pointed = pointed.with(setting.replaceFirst("=.*", ""), setting.replaceFirst(".*?=", ""));
            }
            assertThat(user.run("status").ok().out()).contains(own.url() + "/v1");
            assertThat(pointed.run("status").ok().out()).contains(demo + "/v1");
            assertThat(pointed.run("task", "list").ok().out()).contains("Give one address one code");
        }
    }
}
