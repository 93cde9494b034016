package dev.ropewalk.cli.bridge;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Renews the leases that were taken through the bridge, so that a model spends no turn on keeping its task. */
final class Leases implements AutoCloseable {
    /** A host that has been silent this long was most likely left open and forgotten, and its tasks should go back. */
    static final Duration LONGEST_SILENCE = Duration.ofHours(2);

    private static final String TOOL = "work_command";
    private static final Set<String> BEGIN = Set.of("work.take", "session.resume", "claim.acquire", "claim.renew");
    private static final Set<String> END = Set.of("claim.release", "session.end", "delivery.submit_and_request_review");
    private static final Set<String> PASSING = Set.of("unavailable", "deadline_exceeded", "rate_limited");
    private static final long USUAL_SECONDS = 1_800;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private final Map<String, Thread> keepers = new HashMap<>();
    private final Upstream upstream;
    private final InstantSource clock;
    private volatile Instant lastCall;

    Leases(Upstream upstream, InstantSource clock) {
        this.upstream = upstream;
        this.clock = clock;
        this.lastCall = clock.instant();
    }

    void hostCalled() {
        lastCall = clock.instant();
    }

    /** Notes a lease that this command began or ended. The result is missing if the command was refused. */
    synchronized void observe(String tool, JsonNode arguments, JsonNode result) {
        if (!tool.equals(TOOL) || !result.isObject()) {
            return;
        }
        String op = arguments.path("op").asString("");
        String session = (result.has("session_id") ? result : arguments)
                .path("session_id")
                .asString("");
        if (END.contains(op)) {
            stop(session);
        } else if (BEGIN.contains(op) && !(result.has("replayed") && isKept(session))) {
            // A replay may carry an older fence than the one that is being kept.
            stop(session);
            ObjectNode renewal = Json.object()
                    .put("op", "claim.renew")
                    .put("session_id", session)
                    .put("fence", result.path("fence").asLong())
                    .put("lease_seconds", arguments.path("lease_seconds").longValue(USUAL_SECONDS));
            if (arguments.has("project")) {
                renewal.set("project", arguments.path("project"));
            }
            keepers.put(session, Thread.startVirtualThread(() -> keep(renewal)));
        }
    }

    @Override
    public synchronized void close() {
        keepers.values().forEach(Thread::interrupt);
    }

    private boolean isKept(String session) {
        Thread keeper = keepers.get(session);
        return keeper != null && keeper.isAlive();
    }

    private void stop(String session) {
        Thread keeper = keepers.remove(session);
        if (keeper != null) {
            keeper.interrupt();
        }
    }

    private void keep(ObjectNode renewal) {
        // Two renewals in a row may fail before the lease is lost.
        long pause = Math.min(renewal.path("lease_seconds").asLong() * 1_000 / 4, LONGEST_PAUSE.toMillis());
        try {
            do {
                Thread.sleep(pause);
            } while (isForgotten() || renew(renewal));
        } catch (InterruptedException _) {
            // The lease has ended, or the host has.
        }
    }

    private boolean isForgotten() {
        return clock.instant().isAfter(lastCall.plus(LONGEST_SILENCE));
    }

    /** Whether the lease may still be held. Renewing twice does no harm, so it needs no receipt. */
    private boolean renew(ObjectNode renewal) {
        try {
            JsonNode result = upstream.ask(
                            Upstream.request("tools/call", Map.of("name", TOOL, "arguments", renewal)), Limits.CALL)
                    .path("result");
            if (!result.path("isError").asBoolean(false)) {
                return true;
            }
            JsonNode error = Json.MAPPER.readTree(result.at("/content/0/text").asString());
            return PASSING.contains(error.at("/error/code").asString());
        } catch (Problem problem) {
            return problem.status() >= 429;
        }
    }
}
