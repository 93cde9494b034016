package dev.ropewalk.cli.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Http;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The hub's side of the bridge: MCP over HTTP, in whichever generation a request is written. */
final class Upstream {
    private static final Pattern HEADER_WORD = Pattern.compile("[!-~]{1,200}");

    private final Supplier<Target> finder;
    private final String query;
    private @Nullable Target target;

    Upstream(Supplier<Target> finder, String query) {
        this.finder = finder;
        this.query = query;
    }

    /** A request of the bridge's own. */
    static ObjectNode request(String method, Object params) {
        return Json.object()
                .put("jsonrpc", "2.0")
                .put("id", 0)
                .put("method", method)
                .set("params", Json.tree(params));
    }

    /** The hub's JSON-RPC reply, be it a result or an error. Any other outcome is a {@link Problem}. */
    ObjectNode ask(ObjectNode request, Duration timeout) {
        byte[] body = Json.bytes(request);
        if (body.length > Limits.REQUEST_BYTES) {
            throw Problem.tooLarge("The request is over 1 MiB.", "Send less at a time.");
        }
        var hub = new HubClient(target(), timeout);
        Http.Reply reply = hub.exchange(hub.mcpPath() + query, headers(request), body);
        if (reply.json() instanceof ObjectNode answer && answer.has("jsonrpc")) {
            return answer;
        }
        throw hub.problem(reply);
    }

    private synchronized Target target() {
        if (target == null) {
            target = finder.get();
        }
        return target;
    }

    /** The newer generation wants parts of the body repeated in headers. */
    private static Map<String, String> headers(ObjectNode request) {
        Map<String, String> headers = new HashMap<>();
        headers.put("Accept", "application/json, text/event-stream");
        JsonNode params = request.path("params");
        JsonNode version = params.path("_meta").path("io.modelcontextprotocol/protocolVersion");
        if (version.isString()) {
            headers.put("MCP-Protocol-Version", mirrored(version));
            headers.put("Mcp-Method", mirrored(request.path("method")));
            if (params.path("name").isString()) {
                headers.put("Mcp-Name", mirrored(params.path("name")));
            }
        }
        return headers;
    }

    private static String mirrored(JsonNode value) {
        String text = value.asString();
        return HEADER_WORD.matcher(text).matches()
                ? text
                : "=?base64?" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "?=";
    }
}
