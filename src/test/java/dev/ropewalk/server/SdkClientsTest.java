package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Mcp;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The whole loop through the built jar, with each client of the official SDK. */
class SdkClientsTest {
    private interface Client {
        Object call(String tool, Map<String, Object> arguments);

        default JsonNode op(String tool, String op, Object... pairs) {
            Map<String, Object> arguments = new HashMap<>(Map.of("op", op));
            Api.object(pairs)
                    .forEachEntry((name, value) -> arguments.put(name, Json.MAPPER.treeToValue(value, Object.class)));
            return Json.tree(call(tool, arguments));
        }
    }

    @ParameterizedTest
    @EnumSource(Db.class)
    void eachClientDeliversATaskAndApprovesTheOthers(Db db, @TempDir Path home) {
        Jar jar = db == Db.SQLITE ? Jar.at(home) : Jar.at(home).with("ROPEWALK_DATABASE_URL", db.newUrl());
        try (Jar.Served hub = jar.serve()) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            Client classic = classic(owner.member("classic", "reviewer"));
            Client modern = modern(owner.member("modern", "reviewer"));

            loop(classic, modern, Job.task(owner, "first"));
            loop(modern, classic, Job.task(owner, "second"));

            assertThat(owner.call("work.list", "status", "accepted")
                            .path("total")
                            .asInt())
                    .isEqualTo(2);
        }
    }

    private static void loop(Client author, Client reviewer, String task) {
        assertThat(author.op("work_query", "work.next").at("/eligible/0/id").asString())
                .isEqualTo(task);
        JsonNode taken = author.op("work_command", "work.take");
        Job job = new Job(null, taken);
        JsonNode execution = author.op("work_command", "execution.start", job.held("context_hash", job.hash()))
                .path("execution_id");
        author.op(
                "work_command",
                "session.checkpoint",
                job.held("context_hash", job.hash(), "summary", "half", "next_action", "test"));
        author.op("work_command", "execution.report", job.held("execution_id", execution, "outcome", "succeeded"));
        author.op("work_command", "delivery.submit_and_request_review", job.held("summary", "done", "head", Job.HEAD));

        JsonNode review = reviewer.op("work_query", "work.next").at("/reviews/0");
        reviewer.op("work_command", "review.decide", Job.approval(review, Job.HEAD));

        JsonNode observed = author.op("work_query", "work.observe", "task", task);
        assertThat(observed.at("/task/status").asString()).isEqualTo("accepted");
        assertThat(observed.at("/checkpoint/summary").asString()).isEqualTo("half");
    }

    private static Client classic(Api api) {
        var client = io.modelcontextprotocol.client.McpClient.sync(
                        HttpClientStreamableHttpTransport.builder(api.base().toString())
                                .endpoint(Mcp.of(api).path())
                                .addHttpRequestCustomizer(
                                        (request, _, _, _, _) -> request.header("Authorization", "Bearer " + api.key()))
                                .build())
                .build();
        assertThat(client.initialize().instructions()).contains("work.next");
        assertThat(client.listTools().tools()).anyMatch(tool -> tool.name().equals("work_command"));
        return (tool, arguments) -> {
            var result = client.callTool(
                    CallToolRequest.builder(tool).arguments(arguments).build());
            assertThat(result.structuredContent()).as("%s", result).isNotNull();
            return result.structuredContent();
        };
    }

    private static Client modern(Api api) {
        var client = McpClient.sync(HttpClientMcpTransport.builder(
                                api.base() + Mcp.of(api).path())
                        .requestCustomizer(McpHttpRequestCustomizer.fromSync(
                                (_, headers, _) -> headers.set("Authorization", "Bearer " + api.key())))
                        .build())
                .clientInfo(Implementation.builder("test", "1").build())
                .build();
        assertThat(client.discover().instructions()).contains("work.next");
        assertThat(client.listTools().list().tools())
                .anyMatch(tool -> tool.name().equals("work_command"));
        return (tool, arguments) -> {
            var result = client.tool(tool).arguments(arguments).call();
            assertThat(result.structuredContent()).as("%s", result).isNotNull();
            return result.structuredContent();
        };
    }
}
