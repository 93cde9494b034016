package dev.ropewalk.evals.compare;

import dev.ropewalk.evals.runs.Standing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The statistics of paired Cases. Cases with the same counts are kept together, so their number costs nothing. */
public final class Pairs {
    private static final double LEVEL = 0.05;
    private static final double Z = 1.959964;
    /** With {@link #Z}, the standard errors that a difference needs to be seen four times in five. */
    private static final double POWER = 0.841621;
    /** Fewer changed Cases than this cannot reach the level, even if all go one way. */
    private static final double FEWEST_CHANGES = 6;

    /** How one Case did in the trials of each side. */
    public record Pair(int baselinePasses, int baselineTrials, int targetPasses, int targetTrials) {
        /** The difference in passes, on a common denominator. */
        int gain() {
            return targetPasses * baselineTrials - baselinePasses * targetTrials;
        }

        double difference() {
            return (double) gain() / (baselineTrials * targetTrials);
        }
    }

    private final Map<Pair, Integer> counts = new LinkedHashMap<>();

    public void add(Pair pair) {
        counts.merge(pair, 1, Integer::sum);
    }

    /** The comparison; {@code finished} is whether every Run on both sides is complete. */
    public Comparison compare(int unjudged, boolean finished) {
        int paired = (int) sum(_ -> 1);
        double total = sum(Pair::difference);
        double cases = Math.max(1, paired);
        double difference = total / cases;
        // Bonett and Price's interval: one more Case fixed and one more broken keep it honest for few Cases.
        double centre = total / (paired + 2);
        double squares = sum(pair -> pair.difference() * pair.difference()) + 2;
        double error = Math.sqrt((squares / (paired + 2) - centre * centre) / (paired + 2));
        double p = Significance.of(counts);
        Comparison.Verdict verdict = !finished || unjudged > 0 || paired == 0
                ? Comparison.Verdict.INCOMPLETE
                : p >= LEVEL
                        ? Comparison.Verdict.INCONCLUSIVE
                        : difference > 0 ? Comparison.Verdict.BETTER : Comparison.Verdict.WORSE;
        return new Comparison(
                paired,
                (int) sum(pair -> pair.gain() > 0 ? 1 : 0),
                (int) sum(pair -> pair.gain() < 0 ? 1 : 0),
                unjudged,
                Standing.rounded(sum(pair -> (double) pair.baselinePasses() / pair.baselineTrials()) / cases),
                Standing.rounded(sum(pair -> (double) pair.targetPasses() / pair.targetTrials()) / cases),
                Standing.rounded(difference),
                List.of(
                        Standing.rounded(Math.max(-1, centre - Z * error)),
                        Standing.rounded(Math.min(1, centre + Z * error))),
                Standing.rounded(Math.min(1, Math.max(FEWEST_CHANGES / cases, (Z + POWER) * error))),
                p,
                verdict);
    }

    private double sum(ToDoubleFunction<Pair> value) {
        return counts.entrySet().stream()
                .mapToDouble(each -> each.getValue() * value.applyAsDouble(each.getKey()))
                .sum();
    }
}
