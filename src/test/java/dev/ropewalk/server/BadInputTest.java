package dev.ropewalk.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Texts;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

class BadInputTest extends OnBothDatabases {
    private static final List<String> ODD_VALUES = List.of(
            "null",
            "true",
            "-1",
            "1.5",
            "1e400",
            "99999999999999999999999",
            "\"\"",
            "\" \"",
            "\"\\u0000\"",
            "\"\\ud800\"",
            "\"'; --\"",
            "\"T-99999999999999999999\"",
            "\"-9223372036854775808\"",
            "[]",
            "[null]",
            "[[1]]",
            "{}",
            "{\"a\":{}}",
            "\"" + "x".repeat(200_000) + "\"");

    @Test
    void unreadableBodiesGetTheErrorShapeAndChangeNothing() {
        Map<String, Integer> bodies = Map.of(
                "{\"title\":",
                400,
                "[]",
                400,
                "null",
                400,
                "{\"title\":\"a\"} trailing",
                400,
                "{\"title\":\"a\",\"title\":\"b\"}",
                400,
                "{\"title\":" + "[".repeat(65) + "]".repeat(65) + "}",
                400,
                "[".repeat(500_000),
                400,
                "{\"title\":\"" + "x".repeat(1 << 20) + "\"}",
                413);

        bodies.forEach((body, status) -> {
            Api.Reply reply = owner.post("task.create", body.getBytes(UTF_8));
            assertThat(reply.status()).as(Texts.cut(body, 40)).isEqualTo(status);
            assertThat(reply.error().propertyNames())
                    .containsExactly("code", "message", "next", "request_id", "details");
            assertThat(Mcp.of(owner).post(body).statusCode()).isEqualTo(status);
        });
        assertThat(owner.post("task.create", new byte[] {'{', '"', (byte) 0xff, '"', ':', '1', '}'})
                        .status())
                .isEqualTo(400);
        assertThat(owner.call("events.list").path("events")).isEmpty();
    }

    @Test
    void noValueOfAnyArgumentOfAnyOperationGivesA500() {
        Random random = new Random(7);
        for (Operation operation : hub.operations()) {
            for (String field : operation.input().fields().keySet()) {
                for (int i = 0; i < 6; i++) {
                    String value = ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
                    ObjectNode arguments = Samples.required(operation.input()).putRawValue(field, new RawValue(value));

                    Api.Reply reply = owner.post(operation.name(), Json.bytes(arguments));

                    assertThat(reply.status())
                            .as("%s with %s = %s", operation.name(), field, Texts.cut(value, 40))
                            .isNotEqualTo(500);
                    assertThat(reply.ok() || reply.body().toString().length() < 5_000)
                            .as("a short refusal from %s", operation.name())
                            .isTrue();
                }
            }
        }
    }

    @Test
    void anInvalidCallNamesTheFieldTheNearestNameAndTheArguments() {
        JsonNode misspelt = owner.refused("invalid_request", "work.take", "lease_secs", 5);
        JsonNode nested = owner.refused(
                "invalid_request", "task.create_many", "tasks", List.of(Map.of("title", "a", "priority", "high")));

        assertThat(misspelt.at("/details/nearest").asString()).isEqualTo("lease_seconds");
        assertThat(misspelt.at("/details/arguments").asString()).contains("task?", "workstream?");
        assertThat(nested.at("/details/field").asString()).isEqualTo("tasks[0].priority");
        assertThat(owner.refused("not_found", "work.tak").path("next").asString())
                .contains("work.take");
    }

    @Test
    void aCredentialInAUrlAForeignOriginAndAForeignHostAreRefused() throws IOException {
        String path = "/v1/projects/" + owner.project() + "/work.list";
        HttpRequest.BodyPublisher empty = HttpRequest.BodyPublishers.noBody();

        assertThat(Api.send(owner.request(path + "?access_token=" + owner.key()).POST(empty))
                        .statusCode())
                .isEqualTo(401);
        assertThat(Api.send(owner.request(path)
                                .header("Origin", "https://other.example")
                                .POST(empty))
                        .statusCode())
                .isEqualTo(403);
        assertThat(Api.send(owner.request(path)
                                .header("Origin", hub.url().toString())
                                .POST(empty))
                        .statusCode())
                .isEqualTo(200);
        try (Socket socket = new Socket(hub.url().getHost(), hub.url().getPort())) {
            socket.getOutputStream()
                    .write("POST /mcp HTTP/1.1\r\nHost: other.example\r\nConnection: close\r\n\r\n".getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void everyReplyEchoesOrIssuesARequestId() {
        HttpResponse<String> echoed =
                Api.send(owner.request("/v1/nowhere/at/all").header("X-Request-ID", "trace-1"));

        assertThat(echoed.statusCode()).isEqualTo(404);
        assertThat(echoed.headers().firstValue("X-Request-ID")).contains("trace-1");
        assertThat(echoed.body()).contains("\"request_id\":\"trace-1\"");
        assertThat(Api.send(owner.request("/readyz")).headers().firstValue("X-Request-ID"))
                .isPresent();
    }
}
