package dev.ropewalk.cli.bridge;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ropewalk.core.ByteLines;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The host's side of the bridge: a JSON-RPC message on each line, each request answered on a thread of its own. */
final class Bridge {
    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;

    /** A line this much over a request's limit is still read, so that its refusal can carry its id. */
    private static final int LONGEST_LINE = 8 * Limits.REQUEST_BYTES;

    /** How long the calls in hand may go on once the host has closed its end. */
    private static final int GRACE_SECONDS = 3;

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<JsonNode, FutureTask<?>> inHand = new ConcurrentHashMap<>();
    private final Upstream upstream;
    private final Leases leases;
    private final ToolCalls toolCalls;
    private final PrintStream out;

    Bridge(Upstream upstream, InstantSource clock, PrintStream out) {
        this.upstream = upstream;
        this.leases = new Leases(upstream, clock);
        this.toolCalls = new ToolCalls(upstream, leases);
        this.out = out;
    }

    void serve(InputStream in) throws IOException, InterruptedException {
        var lines = new ByteLines(in, LONGEST_LINE);
        try (leases) {
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                receive(line);
            }
            threads.shutdown();
            var _ = threads.awaitTermination(GRACE_SECONDS, SECONDS);
        }
    }

    private void receive(byte[] line) {
        JsonNode message;
        try {
            message = Json.MAPPER.readTree(line);
        } catch (JacksonException _) {
            send(error(NullNode.getInstance(), PARSE_ERROR, "A line must be one JSON message of at most 1 MiB."));
            return;
        }
        if (message.isArray() && !message.isEmpty()) {
            List<JsonNode> requests =
                    message.valueStream().filter(this::wantsAnswer).toList();
            if (!requests.isEmpty()) {
                start(
                        message,
                        () -> Json.tree(requests.stream().map(this::answer).toList()));
            }
        } else if (!message.isMissingNode() && wantsAnswer(message)) {
            start(message.path("id"), () -> answer(message));
        }
    }

    /** The hub keeps no session, so of all notifications only a cancellation has any effect, and that is here. */
    private boolean wantsAnswer(JsonNode message) {
        if (message.path("method").asString("").equals("notifications/cancelled")) {
            FutureTask<?> call = inHand.remove(message.path("params").path("requestId"));
            if (call != null) {
                call.cancel(true);
            }
        }
        return message.has("method") ? message.has("id") : !message.has("result") && !message.has("error");
    }

    private void start(JsonNode id, Supplier<JsonNode> answer) {
        var call = new FutureTask<>(
                () -> {
                    JsonNode reply = answer.get();
                    inHand.remove(id);
                    if (!Thread.interrupted()) {
                        send(reply);
                    }
                },
                true);
        inHand.put(id, call);
        threads.execute(call);
    }

    private JsonNode answer(JsonNode message) {
        JsonNode id = message.has("id") ? message.path("id") : NullNode.getInstance();
        if (!(message instanceof ObjectNode request) || !request.path("method").isString()) {
            return error(id, INVALID_REQUEST, "A request must be an object with a method.");
        }
        try {
            boolean isToolCall = request.path("method").asString().equals("tools/call");
            return (isToolCall ? toolCalls.call(request) : upstream.ask(request, Limits.CALL)).set("id", id);
        } catch (Problem problem) {
            ObjectNode reply = error(id, problem.status(), problem.getMessage() + " " + problem.next());
            reply.withObjectProperty("error").putObject("data").put("code", problem.code());
            return reply;
        } catch (RuntimeException e) {
            // A host waits for ever on a request that gets no answer.
            return error(id, 500, "The bridge failed: " + e);
        }
    }

    private static ObjectNode error(JsonNode id, int code, String message) {
        ObjectNode reply = Json.object().put("jsonrpc", "2.0").set("id", id);
        reply.putObject("error").put("code", code).put("message", message);
        return reply;
    }

    private void send(JsonNode reply) {
        byte[] json = Json.bytes(reply);
        byte[] line = Arrays.copyOf(json, json.length + 1);
        line[json.length] = '\n';
        out.writeBytes(line);
    }
}
