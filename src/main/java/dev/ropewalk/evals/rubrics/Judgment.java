package dev.ropewalk.evals.rubrics;

import org.jspecify.annotations.Nullable;

/** What a judge made of one output. */
public record Judgment(
        Result result,
        @Nullable String reason,
        @Nullable String model,
        @Nullable Double cost) {
    public static Judgment of(Result result, @Nullable String reason) {
        return new Judgment(result, reason, null, null);
    }
}
