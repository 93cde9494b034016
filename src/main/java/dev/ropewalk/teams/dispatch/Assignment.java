package dev.ropewalk.teams.dispatch;

import dev.ropewalk.teams.attempts.Attempt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a runner is to start.
 *
 * @param heads commits to merge into the task's branch first
 * @param head the delivery to look over or check
 */
public record Assignment(
        String attemptId,
        Attempt.Kind kind,
        long seconds,
        @Nullable String task,
        @Nullable String branch,
        List<String> heads,
        @Nullable String head,
        @Nullable Agent agent,
        @Nullable Gate gate) {

    /** The process of any attempt but a check. */
    public record Agent(
            String name,
            String runtime,
            @Nullable String model,
            @Nullable String effort,
            String prompt,
            String key,
            @Nullable String sessionId,
            @Nullable Long fence) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** What a check does after it has pushed the branch. */
    public record Gate(boolean verify, @Nullable String integrate) {}
}
