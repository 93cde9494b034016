package dev.ropewalk.evals.benchmarks;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Scope;
import java.time.Instant;

/**
 * A Benchmark Version.
 *
 * @param largest the bytes of its largest Case, from which follows how many to read at once
 */
public record Pinned(
        long id,
        String benchmark,
        String version,
        Criteria criteria,
        String inputHash,
        int cases,
        int heldOut,
        int largest,
        int runsScored,
        Instant createdAt) {
    /** How many rows of that size, and at most {@code most}, make a few megabytes. */
    public static int atOnce(int rowBytes, int most) {
        return Math.clamp((4 << 20) / Math.max(1, rowBytes), 1, most);
    }

    /** The one exception to holding out: a maintainer who is signed in to the Inspector. */
    public static boolean revealsHeldOut(Caller caller) {
        return caller.isInInspector() && caller.has(Scope.WORK_PLAN);
    }
}
