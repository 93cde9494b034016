package dev.ropewalk.cli.bridge;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Arguments;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Passes on tool calls, four at a time, each command under a request id so that sending it again is safe. */
final class ToolCalls {
    private static final int AT_ONCE = 4;

    private final Semaphore places = new Semaphore(AT_ONCE, true);
    private final Map<String, Boolean> isCommand = new ConcurrentHashMap<>();
    private final Upstream upstream;
    private final Leases leases;

    ToolCalls(Upstream upstream, Leases leases) {
        this.upstream = upstream;
        this.leases = leases;
    }

    ObjectNode call(ObjectNode request) {
        long deadline = System.nanoTime() + Limits.CALL.toNanos();
        leases.hostCalled();
        takePlace();
        try {
            JsonNode params = request.path("params");
            String tool = params.path("name").asString("");
            if (!(params.path("arguments") instanceof ObjectNode arguments) || !isCommand(tool, deadline)) {
                return upstream.ask(request, until(deadline));
            }
            if (!arguments.has("request_id") || Arguments.isAbsent(arguments.path("request_id"))) {
                arguments.put("request_id", Ids.next("mcp"));
            }
            ObjectNode reply = command(request, arguments, deadline);
            leases.observe(tool, arguments, reply.path("result").path("structuredContent"));
            return reply;
        } finally {
            places.release();
        }
    }

    private ObjectNode command(ObjectNode request, ObjectNode arguments, long deadline) {
        try {
            return upstream.ask(request, until(deadline));
        } catch (Problem problem) {
            if (problem.status() < 500) {
                throw problem;
            }
            String next = "Send the same command again with request_id " + arguments.path("request_id")
                    + "; it then happens only once.";
            throw new Problem(problem.status(), problem.code(), problem.getMessage(), next);
        }
    }

    private boolean isCommand(String tool, long deadline) {
        if (!isCommand.containsKey(tool)) {
            JsonNode listed = upstream.ask(Upstream.request("tools/list", Map.of()), until(deadline));
            for (JsonNode each : listed.path("result").path("tools")) {
                isCommand.put(
                        each.path("name").asString(),
                        each.at("/inputSchema/properties").has("request_id")
                                && !each.at("/annotations/readOnlyHint").asBoolean(false));
            }
        }
        return isCommand.getOrDefault(tool, false);
    }

    private void takePlace() {
        try {
            if (places.tryAcquire(Limits.CALL.toNanos(), NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw Failures.timedOut("The call was not sent: " + AT_ONCE + " others were running.", "Call again.");
    }

    private static Duration until(long deadline) {
        return Duration.ofNanos(deadline - System.nanoTime());
    }
}
