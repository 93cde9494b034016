package dev.ropewalk.evals.runs;

import org.jspecify.annotations.Nullable;

/** The sums of what a candidate reported and what the judge cost. */
public record Usage(
        @Nullable Double latencyMs,
        @Nullable Double tokens,
        @Nullable Double cost,
        @Nullable Double judgeCost) {
    public static final Usage NONE = new Usage(null, null, null, null);

    public Usage plus(Usage more) {
        return new Usage(
                sum(latencyMs, more.latencyMs),
                sum(tokens, more.tokens),
                sum(cost, more.cost),
                sum(judgeCost, more.judgeCost));
    }

    private static @Nullable Double sum(@Nullable Double a, @Nullable Double b) {
        return a == null || b == null ? (a == null ? b : a) : Double.valueOf(a + b);
    }
}
