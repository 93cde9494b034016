package dev.ropewalk.evals.compare;

import dev.ropewalk.core.Arg;
import java.util.List;

/** The target against the baseline, over the Cases that are judged in both. */
public record Comparison(
        int paired,
        int fixed,
        int broken,

        @Arg("Cases that the baseline answered and the target has no judgment for.")
        int unjudged,

        double baselineRate,
        double targetRate,
        @Arg("The target's pass rate less the baseline's.") double difference,
        @Arg("The difference's 95% paired interval.") List<Double> interval,

        @Arg("The smallest difference that this many Cases would show four times in five.")
        double detectable,

        double pValue,
        Verdict verdict) {
    public static final double DEFAULT_MARGIN = 0.02;

    /** What the evidence allows one to say. */
    public enum Verdict {
        BETTER,
        WORSE,
        INCONCLUSIVE,
        INCOMPLETE
    }

    /** The rule of every gate. */
    public boolean notWorse(double margin) {
        return verdict != Verdict.WORSE && verdict != Verdict.INCOMPLETE && difference >= -margin;
    }
}
