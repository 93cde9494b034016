package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Progress;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Problem;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

/** A command of evals. It prints JSON unless asked for {@code --format human}. */
abstract class EvalCommand extends ClientCommand {
    @Mixin
    ScopeOptions scope = new ScopeOptions();

    EvalCommand() {
        format = Format.JSON;
    }

    /** Calls one of the eight reads, with its scope and those further arguments. */
    JsonNode read(HubClient hub, String operation, @Nullable String run, @Nullable Object... namesAndValues) {
        return hub.call(operation, scope.pin(hub, run).setAll(arguments(namesAndValues)));
    }

    void show(JsonNode result) {
        show(result, shown -> Terminal.print(Labels.of(shown)));
    }

    /** The Run once it has come to rest, or as it is when the time is up. */
    static JsonNode await(HubClient hub, String run, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try (var progress = new Progress("Judging")) {
            while (true) {
                long left = TimeUnit.NANOSECONDS.toSeconds(deadline - System.nanoTime());
                JsonNode standing = hub.call("run.wait", arguments("run", run, "seconds", Math.clamp(left, 0, 1)));
                if (!isUnderWay(standing) || System.nanoTime() > deadline) {
                    return standing;
                }
                progress.show(
                        standing.path("outputs").asLong()
                                - standing.path("pending").asLong(),
                        standing.path("cases").asLong());
                if (left == 0) {
                    LockSupport.parkNanos(50_000_000);
                }
            }
        }
    }

    static boolean isUnderWay(JsonNode standing) {
        return List.of("open", "running", "judging")
                .contains(standing.path("state").asString());
    }

    static Problem stillUnderWay(JsonNode standing) {
        if (standing.path("state").asString().equals("open")) {
            return Failures.timedOut(
                    "The Run is still open.",
                    "`ropewalk eval complete --run " + standing.path("run").asString() + "` has it judged.");
        }
        return Failures.timedOut(
                "The Run is still " + standing.path("state").asString() + ", with " + standing.path("pending")
                        + " Cases waiting for a judge.",
                "It goes on: `ropewalk run wait --run " + standing.path("run").asString()
                        + "`. People judge in the Inspector.");
    }
}
