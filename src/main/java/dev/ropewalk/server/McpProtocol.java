package dev.ropewalk.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.core.Version;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** MCP's framing over Streamable HTTP, in both generations, for a server that has only tools and keeps no session. */
final class McpProtocol {
    static final int INVALID_PARAMS = -32602;
    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;
    private static final int NO_METHOD = -32601;
    private static final int HEADER_MISMATCH = -32020;
    private static final int UNKNOWN_VERSION = -32022;
    private static final int LARGEST_BATCH = 20;
    private static final String MODERN = "2026-07-28";
    private static final List<String> LEGACY = List.of("2025-11-25", "2025-06-18", "2025-03-26");
    private static final String META = "io.modelcontextprotocol/";

    /** What one address offers one caller. */
    interface Server {
        /** Refuses a caller who may not be here. It runs before every answer but that of {@link #call}. */
        void admit();

        String instructions();

        List<ObjectNode> tools();

        /** The result of a tool, from {@link McpResults}; nothing if there is no such tool. */
        Optional<ObjectNode> call(String name, JsonNode arguments);
    }

    /** A JSON-RPC error. */
    private static final class Fault extends RuntimeException {
        final int status;
        final transient ObjectNode error;

        Fault(int status, int code, String message) {
            super(message, null, false, false);
            this.status = status;
            this.error = Json.object().put("code", code).put("message", message);
        }
    }

    private record Answer(int status, ObjectNode body) {}

    private final Context ctx;
    private final Server server;

    private McpProtocol(Context ctx, Server server) {
        this.ctx = ctx;
        this.server = server;
    }

    /** Answers a request of any HTTP method. */
    static void serve(Context ctx, Server server) {
        new McpProtocol(ctx, server).serve();
    }

    private void serve() {
        if (!ctx.method().equals(HandlerType.POST)) {
            server.admit(); // Some hosts begin their login from the 401 of a bare GET.
            ctx.header("Allow", "POST");
            throw new Problem(405, "invalid_request", "This MCP address takes only POST.", "Send JSON-RPC in a POST.");
        }
        JsonNode message;
        try {
            message = Json.parseRequest(Http.body(ctx));
        } catch (Problem unreadable) {
            server.admit();
            Fault fault = new Fault(unreadable.status(), PARSE_ERROR, unreadable.getMessage());
            fault.error.set("data", unreadable.toJson(Http.traceId(ctx)).get("error"));
            Http.json(ctx, fault.status, Json.bytes(envelope(null).set("error", fault.error)));
            return;
        }
        boolean isBatch = message.isArray() && !message.isEmpty() && message.size() <= LARGEST_BATCH;
        List<Answer> answers = new ArrayList<>();
        (isBatch ? message : List.of(message)).forEach(one -> answer(one).ifPresent(answers::add));
        if (answers.isEmpty()) {
            ctx.status(202);
        } else if (isBatch) {
            Http.json(ctx, 200, Json.bytes(answers.stream().map(Answer::body).toList()));
        } else {
            Http.json(
                    ctx,
                    answers.getFirst().status(),
                    Json.bytes(answers.getFirst().body()));
        }
    }

    private Optional<Answer> answer(JsonNode message) {
        JsonNode id = message.path("id");
        boolean hasId = id.isString() || id.isIntegralNumber();
        String method = message.path("method").stringValue("");
        try {
            if (!message.path("jsonrpc").stringValue("").equals("2.0")
                    || method.isEmpty()
                    || !(hasId || id.isMissingNode())) {
                throw new Fault(
                        400,
                        INVALID_REQUEST,
                        "Send a JSON-RPC 2.0 request with a method, and a string or integer id; a batch has at most "
                                + LARGEST_BATCH + ".");
            }
            if (!hasId) {
                server.admit();
                return Optional.empty();
            }
            JsonNode params = message.path("params");
            ObjectNode result = isModern(method, params) ? modern(method, params) : legacy(method, params);
            return Optional.of(new Answer(200, envelope(id).set("result", result)));
        } catch (Fault fault) {
            server.admit();
            return Optional.of(
                    new Answer(fault.status, envelope(hasId ? id : null).set("error", fault.error)));
        }
    }

    private boolean isModern(String method, JsonNode params) {
        String header = ctx.header("MCP-Protocol-Version");
        return params.path("_meta").has(META + "protocolVersion")
                || (!method.equals("initialize") && header != null && !LEGACY.contains(header));
    }

    private ObjectNode legacy(String method, JsonNode params) {
        if (method.equals("tools/call")) {
            return call(params);
        }
        server.admit();
        return switch (method) {
            case "initialize" -> {
                String asked = params.path("protocolVersion").stringValue("");
                yield introduction()
                        .put("protocolVersion", LEGACY.contains(asked) ? asked : LEGACY.getFirst())
                        .set("serverInfo", serverInfo());
            }
            case "ping" -> Json.object();
            case "tools/list" -> tools();
            default -> throw noMethod(200, method);
        };
    }

    private ObjectNode modern(String method, JsonNode params) {
        checkHeaders(method, params);
        if (!method.equals("tools/call")) {
            server.admit();
        }
        ObjectNode result = switch (method) {
            case "tools/call" -> call(params);
            case "tools/list" -> uncached(tools());
            case "server/discover" -> uncached(introduction().set("supportedVersions", supported()));
            default -> throw noMethod(404, method);
        };
        result.put("resultType", "complete").putObject("_meta").set(META + "serverInfo", serverInfo());
        return result;
    }

    private void checkHeaders(String method, JsonNode params) {
        JsonNode meta = params.path("_meta");
        String version = meta.path(META + "protocolVersion").stringValue("");
        if (version.isEmpty() || !meta.path(META + "clientCapabilities").isObject()) {
            throw new Fault(
                    400,
                    INVALID_PARAMS,
                    "params._meta needs " + META + "protocolVersion and " + META + "clientCapabilities.");
        }
        mirror("MCP-Protocol-Version", version);
        if (!version.equals(MODERN)) {
            Fault fault = new Fault(400, UNKNOWN_VERSION, "Unsupported protocol version.");
            fault.error
                    .putObject("data")
                    .put("requested", Texts.cut(version, 40))
                    .set("supported", supported());
            throw fault;
        }
        mirror("Mcp-Method", method);
        if (method.equals("tools/call")) {
            mirror("Mcp-Name", params.path("name").stringValue(""));
        }
    }

    private void mirror(String header, String inBody) {
        String given = ctx.header(header);
        if (!inBody.equals(given)
                && !("=?base64?" + Base64.getEncoder().encodeToString(inBody.getBytes(UTF_8)) + "?=").equals(given)) {
            throw new Fault(400, HEADER_MISMATCH, "The header " + header + " is missing or differs from the body.");
        }
    }

    private ObjectNode call(JsonNode params) {
        String name = params.path("name").stringValue("");
        JsonNode arguments = params.path("arguments");
        return server.call(name, arguments.isMissingNode() || arguments.isNull() ? Json.object() : arguments)
                .orElseThrow(() -> new Fault(
                        200, INVALID_PARAMS, "There is no tool " + Texts.quote(name) + " here; see tools/list."));
    }

    private ObjectNode tools() {
        ObjectNode result = Json.object();
        result.putArray("tools").addAll(server.tools());
        return result;
    }

    private ObjectNode introduction() {
        ObjectNode result = Json.object().put("instructions", server.instructions());
        result.putObject("capabilities").putObject("tools");
        return result;
    }

    private static JsonNode supported() {
        return Json.tree(Stream.concat(Stream.of(MODERN), LEGACY.stream()).toList());
    }

    private static ObjectNode uncached(ObjectNode result) {
        return result.put("ttlMs", 0).put("cacheScope", "private");
    }

    private static ObjectNode serverInfo() {
        return Json.object().put("name", "ropewalk").put("version", Version.CURRENT);
    }

    private static ObjectNode envelope(@Nullable JsonNode id) {
        return Json.object().put("jsonrpc", "2.0").set("id", id);
    }

    private static Fault noMethod(int status, String method) {
        return new Fault(status, NO_METHOD, "There is no method " + Texts.quote(method) + ".");
    }
}
