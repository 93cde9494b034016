package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CallTest extends ThroughTheJar {
    @Test
    void aCommandWhoseReplyIsLostHappensOnce() throws IOException {
        try (var relay = new Relay(hub.url())) {
            relay.loseReplyTo("member.add");
            Jar.Result result = as(owner, relay.url())
                    .runWithInput("{\"name\": \"dev\", \"role\": \"reader\"}", "call", "member.add", "-");
            assertThat(result.json().path("replayed").asBoolean()).isTrue();
            assertThat(relay.count("member.add")).isEqualTo(2);
        }
        assertThat(Api.each(owner.call("members.list").path("members"), "name")).containsOnlyOnce("dev");
    }

    @Test
    void eachKindOfFailureHasItsExitCodeAndLeavesStdoutEmpty() throws IOException {
        Jar.Result refused = as(owner).run("call", "member.add", "{\"nmae\": \"dev\"}");
        assertFailed(refused, 1, "nmae");
        assertThat(Json.MAPPER
                        .readTree(refused.err())
                        .at("/error/details/nearest")
                        .asString())
                .isEqualTo("name");
        assertFailed(as(owner).run("call", "whoami", "--timeout", "11m"), 2, "at most 10m");
        assertFailed(Jar.at(home).against(hub.url(), owner.key()).run("member", "list"), 2, "--project");
        assertFailed(as(owner.as("rwk_wrong")).run("status"), 3, "ROPEWALK_API_KEY");
        assertFailed(as(owner.member("dev", "developer")).run("member", "list"), 3, "admin");
        assertFailed(
                as(owner, URI.create("http://127.0.0.1:" + Scratch.freePort())).run("status"), 4, "ropewalk serve");
        try (var silent = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"))) {
            Jar jar = as(owner, URI.create("http://127.0.0.1:" + silent.getLocalPort()));
            assertFailed(jar.run("member", "add", "dev", "--timeout", "300ms"), 4, "request_id cli_");
        }
    }

    @Test
    void aCancelledCommandExitsAsATimedOutOneDoes() throws IOException {
        try (var silent = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"));
                Jar.Running waiting = as(owner, URI.create("http://127.0.0.1:" + silent.getLocalPort()))
                        .start("status");
                var _ = silent.accept()) {
            assertThat(waiting.stop().exit()).isEqualTo(4);
        }
    }

    @Test
    void theOwnersKeyGoesOnlyToTheHubThatWroteIt() throws IOException {
        try (var elsewhere = new Relay(hub.url())) {
            assertFailed(
                    local().with("ROPEWALK_API_BASE", elsewhere.url() + "/v1").run("status"), 3, "no credential");
            assertThat(elsewhere.count("")).isZero();
        }
        local().with("ROPEWALK_API_BASE", hub.url() + "/v1/")
                .with("ROPEWALK_API_KEY", "${ROPEWALK_API_KEY}")
                .run("status")
                .ok();
    }

    @Test
    void aClientCommandLoadsNoServerClass() throws IOException {
        Path log = home.resolve("classes");
        local().with("ROPEWALK_JAVA_OPTS", "-XX:AOTMode=off -Xlog:class+load:file=" + log)
                .run("members", "list")
                .ok();
        assertThat(Files.readString(log))
                .contains("dev.ropewalk.client.HubClient")
                .doesNotContain("dev.ropewalk.server", "dev.ropewalk.store", "javalin", "jetty", "sqlite");
    }

    @Test
    void everyCommandsHelpHasAnExampleAndCompletionKnowsThemAll() {
        assertHasExamples(
                Main.commandLine(""), Jar.at(home).run("completion").ok().out());
    }

    private static void assertHasExamples(CommandLine command, String completion) {
        assertThat(command.getUsageMessage()).containsPattern("(?s)Examples:.*ropewalk ");
        assertThat(completion).contains(command.getCommandName());
        command.getSubcommands().values().forEach(each -> assertHasExamples(each, completion));
    }

    private static void assertFailed(Jar.Result result, int exit, String said) {
        assertThat(result.exit()).as(result.err()).isEqualTo(exit);
        assertThat(result.err()).contains(said);
        assertThat(result.out()).isEmpty();
    }
}
