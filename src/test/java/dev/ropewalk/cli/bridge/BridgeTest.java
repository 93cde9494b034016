package dev.ropewalk.cli.bridge;

import static dev.ropewalk.cli.bridge.FakeHost.request;
import static dev.ropewalk.cli.bridge.FakeHost.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.cli.Relay;
import dev.ropewalk.cli.ThroughTheJar;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Scratch;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BridgeTest extends ThroughTheJar {
    private static final Map<String, Object> MODERN = Map.of(
            "io.modelcontextprotocol/protocolVersion",
            "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities",
            Map.of());

    @Test
    void bothGenerationsPassAndNotificationsGetNoLine() throws Exception {
        try (var host = new FakeHost(as(owner), "--toolsets", "work", "--read-only")) {
            JsonNode hello = host.ask(request("a", "initialize", "protocolVersion", "2025-06-18"));
            assertThat(hello.at("/result/protocolVersion").asString()).isEqualTo("2025-06-18");
            host.send("{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}\r\n");

            JsonNode listed =
                    host.ask(request(2, "tools/list", "_meta", MODERN)).path("result");
            assertThat(listed.propertyNames()).contains("resultType", "ttlMs", "cacheScope");
            assertThat(Api.each(listed.path("tools"), "name")).containsExactly("work_query");
            JsonNode called = host.ask(request(
                    3, "tools/call", "_meta", MODERN, "name", "work_query", "arguments", Map.of("op", "work.next")));
            assertThat(called.at("/result/structuredContent").isObject()).isTrue();
            assertThat(host.ask(request(4, "ping", "_meta", MODERN))
                            .at("/error/code")
                            .asInt())
                    .isEqualTo(-32601);
            assertThat(Api.each(host.ask(List.of(request(5, "ping"), request(6, "ping"))), "id"))
                    .containsExactly("5", "6");
            host.leave();
        }
    }

    @Test
    void badLinesAreAnsweredAndAccentsSurviveInThePlainestLocale() throws Exception {
        Jar jar = as(owner)
                .with("LC_ALL", "C")
                .with("ROPEWALK_JAVA_OPTS", "-Dorg.slf4j.simpleLogger.defaultLogLevel=debug");
        try (var host = new FakeHost(jar)) {
            assertThat(host.ask("{oops").at("/error/code").asInt()).isEqualTo(-32700);
            assertThat(host.ask("[]").at("/error/code").asInt()).isEqualTo(-32600);
            JsonNode huge =
                    host.ask(toolCall("big", "work_command", "op", "task.create", "title", "x".repeat(2 << 20)));
            assertThat(huge.path("id").asString()).isEqualTo("big");
            assertThat(huge.at("/error/data/code").asString()).isEqualTo("too_large");

            host.call("work_command", "op", "task.create", "title", "Café 任务 🚀");
            assertThat(host.call("work_query", "op", "work.list")
                            .at("/tasks/0/title")
                            .asString())
                    .isEqualTo("Café 任务 🚀");
            host.leave();
        }
    }

    @Test
    void aFailureToReachTheHubCarriesTheRequestsIdAndTheOwnersKeyIsNeverUsed() throws Exception {
        Map<String, Jar> failures = Map.of(
                "Cannot reach", as(owner, URI.create("http://127.0.0.1:" + Scratch.freePort())),
                "ROPEWALK_API_KEY", as(owner.as("rwk_wrong")),
                "a key of its own", local());
        for (var failure : failures.entrySet()) {
            try (var host = new FakeHost(failure.getValue())) {
                JsonNode reply = host.ask(request(7, "tools/list"));
                assertThat(reply.path("id").intValue()).isEqualTo(7);
                assertThat(reply.at("/error/message").asString()).contains(failure.getKey());
            }
        }
    }

    @Test
    void aConnectionThatDropsDuringAWriteLeavesOneRecord() throws Exception {
        try (var relay = new Relay(hub.url());
                var host = new FakeHost(as(owner, relay.url()))) {
            relay.loseReplyTo("task.create");
            assertThat(host.call("work_command", "op", "task.create", "title", "Once")
                            .has("replayed"))
                    .isTrue();
        }
        assertThat(owner.call("work.list").path("total").asInt()).isEqualTo(1);
    }

    @Test
    void fourCallsRunAtOnceAndACancelledOneGivesUpItsPlaceInSilence() throws Exception {
        try (var relay = new Relay(hub.url());
                var host = new FakeHost(as(owner, relay.url()))) {
            for (int id = 1; id <= 4; id++) {
                host.send(toolCall(id, "work_query", "op", "work.next", "wait_seconds", 40));
            }
            Eventually.holds(() -> assertThat(relay.count("work.next")).isEqualTo(4));
            host.send(toolCall(5, "work_query", "op", "work.list"));
            assertThat(host.ask(request(6, "ping")).path("id").asInt()).isEqualTo(6);
            assertThat(relay.count("work.list")).isZero();

            host.send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":2}}");
            assertThat(host.receive().path("id").asInt()).isEqualTo(5);
            assertThat(relay.count("work.next")).isEqualTo(4);
            host.leave();
        }
    }

    @Test
    void aLeaseIsRenewedWithNoCallFromTheHost() throws Exception {
        owner.call("task.create", "title", "Long job");
        try (var host = new FakeHost(as(owner))) {
            JsonNode taken = host.call("work_command", "op", "work.take", "lease_seconds", 4);
            Eventually.holds(() -> {
                JsonNode claim = owner.call("claim.inspect", "task", "T-1").path("claim");
                assertThat(claim.path("fence")).isEqualTo(taken.path("fence"));
                assertThat(claim.path("expires_at")).isNotEqualTo(taken.path("expires_at"));
            });
            host.leave();
        }
    }
}
