package dev.ropewalk.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class McpTest extends OnBothDatabases {
    private static final String MODERN = "2026-07-28";
    private static final ObjectNode META = Api.object(
            "io.modelcontextprotocol/protocolVersion", MODERN, "io.modelcontextprotocol/clientCapabilities", Map.of());

    @Test
    void everyToolsSchemaIsAPlainObjectWithAllFourAnnotations() {
        JsonNode tools = Mcp.of(owner).tools();

        assertThat(tools).isNotEmpty().allSatisfy(tool -> {
            assertThat(tool.path("name").asString()).matches("[a-z0-9_]{1,40}");
            assertThat(tool.path("description").asString()).hasSizeBetween(10, 4_000);
            assertThat(tool.at("/inputSchema/type").asString()).isEqualTo("object");
            assertThat(tool.toString()).doesNotContain("\"oneOf\"", "\"anyOf\"", "\"allOf\"", "$ref", "outputSchema");
            assertThat(tool.path("annotations").propertyNames())
                    .containsExactlyInAnyOrder("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint");
        });
    }

    @Test
    void anArgumentHasOneTypeInAllOfAToolsOperations() {
        Map<String, Set<Class<?>>> types = new HashMap<>();
        hub.operations().stream()
                .filter(Operation::isOnMcp)
                .forEach(operation -> operation
                        .input()
                        .fields()
                        .forEach((name, field) -> types.computeIfAbsent(
                                        operation.declared().tool() + " " + name, _ -> new HashSet<>())
                                .add(field.shape().getClass())));

        assertThat(types)
                .allSatisfy((argument, kinds) -> assertThat(kinds).as(argument).hasSize(1));
    }

    @Test
    void theWorkToolsAndTheInstructionsKeepToTheirBudgets() {
        assertThat(Mcp.of(owner)
                        .with("toolsets=work")
                        .request("tools/list")
                        .toString()
                        .getBytes(UTF_8))
                .hasSizeLessThanOrEqualTo(7_000);
        assertThat(Mcp.of(owner).request("tools/list").toString().getBytes(UTF_8))
                .hasSizeLessThanOrEqualTo(24_000);
        assertThat(Mcp.of(owner)
                        .request("initialize")
                        .at("/result/instructions")
                        .asString())
                .hasSizeLessThan(1_500)
                .contains("data");
    }

    @Test
    void theListShowsOnlyWhatScopesAndTheAddressAllow() {
        Mcp reader = Mcp.of(owner.member("reader", "reader")).with("toolsets=work");
        Mcp readOnly = Mcp.of(owner).with("toolsets=work&read_only=true");

        assertThat(Api.each(reader.tools(), "name")).containsExactly("work_query");
        assertThat(Api.each(readOnly.tools(), "name")).containsExactly("work_query");
        assertThat(Mcp.of(owner.member("dev", "developer")).tools().toString())
                .contains("work.take")
                .doesNotContain("review.decide");
        assertThat(reader.text("work_command", "op", "task.create", "title", "x"))
                .contains("forbidden");
        assertThat(readOnly.request("tools/call", "name", "work_command")
                        .at("/error/code")
                        .asInt())
                .isEqualTo(-32602);
        assertThat(readOnly.text("work_query", "op", "task.create", "title", "x"))
                .contains("invalid_request");
        assertThat(Mcp.of(owner).text("work_command", "op", "work.next")).contains("Call work_query");
        assertThat(Mcp.of(owner).text("work_command", "op", "check.report")).contains("invalid_request");
        assertThat(Mcp.of(owner).with("toolsets=wrok").post("{}").statusCode()).isEqualTo(400);
    }

    @Test
    void aSuccessIsTheSameAsTextAndStructureAndAFailureIsTextAlone() {
        JsonNode success = Mcp.of(owner)
                .call("work_command", "op", "task.create", "title", "é", "wait_for_previous", true, "session_id", "");
        JsonNode failure = Mcp.of(owner).call("work_query", "op", "work.prepare", "task", "T-9");

        assertThat(Json.MAPPER.readTree(success.at("/content/0/text").asString()))
                .isEqualTo(success.path("structuredContent"));
        assertThat(success.at("/structuredContent/task/title").asString()).isEqualTo("é");
        assertThat(failure.path("isError").asBoolean()).isTrue();
        assertThat(failure.has("structuredContent")).isFalse();
        assertThat(failure.at("/content/0/text").asString()).startsWith("{\"error\":{\"code\":\"not_found\"");
    }

    @Test
    void theSharedAddressTakesAProjectUnlessTheCredentialReachesOne() {
        Job.task(owner, "here");

        assertThat(new Mcp(owner.member("dev", "developer"), "/mcp").text("work_query", "op", "work.list"))
                .contains("here");
        assertThat(new Mcp(owner, "/mcp").text("work_query", "op", "work.list"))
                .contains("invalid_request", owner.project());
        assertThat(new Mcp(owner, "/mcp").text("work_query", "op", "work.list", "project", owner.project()))
                .contains("here");
    }

    @Test
    void aStrangerGets401BeforeAnythingElseAndANotificationAnEmpty202() {
        Mcp stranger = Mcp.of(owner.as("rwk_unknown"));
        String notification = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/anything\"}";
        String call = Api.object(
                        "jsonrpc", "2.0", "id", "a", "method", "tools/call", "params", Map.of("name", "work_query"))
                .toString();

        HttpResponse<String> bareGet = Api.send(stranger.api().request(stranger.path()));
        assertThat(bareGet.statusCode()).isEqualTo(401);
        assertThat(bareGet.headers().firstValue("WWW-Authenticate").orElseThrow())
                .contains("resource_metadata=");
        assertThat(List.of("{", notification, call))
                .allMatch(body -> stranger.post(body).statusCode() == 401);
        assertThat(Api.send(owner.request(stranger.path())).statusCode()).isEqualTo(405);
        HttpResponse<String> accepted = Mcp.of(owner).post(notification);
        assertThat(accepted.statusCode()).isEqualTo(202);
        assertThat(accepted.body()).isEmpty();
    }

    @Test
    void legacyRequestsGetTheirVersionAndMayComeInABatch() {
        Mcp mcp = Mcp.of(owner);

        assertThat(mcp.request("initialize", "protocolVersion", "2025-03-26")
                        .at("/result/protocolVersion")
                        .asString())
                .isEqualTo("2025-03-26");
        assertThat(mcp.request("initialize", "protocolVersion", "1999")
                        .at("/result/protocolVersion")
                        .asString())
                .isEqualTo("2025-11-25");
        assertThat(mcp.request("resources/list").at("/error/code").asInt()).isEqualTo(-32601);
        assertThat(mcp.post(
                                "[{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"method\":\"ping\"},{\"jsonrpc\":\"2.0\",\"method\":\"n\"}]")
                        .body())
                .isEqualTo("[{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"result\":{}}]");
    }

    @Test
    void modernResultsCarryTheirTypeAndCachingAndHeadersMustMirrorTheBody() {
        JsonNode listed = Json.MAPPER.readTree(
                modern("tools/list", META, "MCP-Protocol-Version", MODERN, "Mcp-Method", "tools/list")
                        .body());
        assertThat(listed.path("result").propertyNames()).contains("resultType", "ttlMs", "cacheScope", "_meta");

        ObjectNode future = META.deepCopy().put("io.modelcontextprotocol/protocolVersion", "2099-01-01");
        assertFault(modern("tools/list", Json.object(), "MCP-Protocol-Version", MODERN), 400, -32602);
        assertFault(modern("tools/list", META, "Mcp-Method", "tools/list"), 400, -32020);
        assertFault(modern("tools/list", future, "MCP-Protocol-Version", "2099-01-01"), 400, -32022);
        assertFault(modern("tools/list", META, "MCP-Protocol-Version", MODERN, "Mcp-Method", "ping"), 400, -32020);
        assertFault(
                modern("tools/call", META, "MCP-Protocol-Version", MODERN, "Mcp-Method", "tools/call"), 400, -32020);
        assertFault(modern("ping", META, "MCP-Protocol-Version", MODERN, "Mcp-Method", "ping"), 404, -32601);
        assertThat(modern(
                                "tools/call",
                                META,
                                "MCP-Protocol-Version",
                                MODERN,
                                "Mcp-Method",
                                "tools/call",
                                "Mcp-Name",
                                "=?base64?d29ya19xdWVyeQ==?=")
                        .statusCode())
                .isEqualTo(200);
    }

    private HttpResponse<String> modern(String method, ObjectNode meta, String... headers) {
        ObjectNode params = Api.object("_meta", meta, "name", "work_query");
        return Mcp.of(owner)
                .post(
                        Api.object("jsonrpc", "2.0", "id", 1, "method", method, "params", params)
                                .toString(),
                        headers);
    }

    private static void assertFault(HttpResponse<String> response, int status, int code) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(Json.MAPPER.readTree(response.body()).at("/error/code").asInt())
                .isEqualTo(code);
    }
}
