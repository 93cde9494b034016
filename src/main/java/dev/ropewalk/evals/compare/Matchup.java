package dev.ropewalk.evals.compare;

import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.evals.runs.Sheet;
import dev.ropewalk.store.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A baseline and a target, each one Run or several, read for comparing. */
public final class Matchup {
    /** A Case that does better or worse in the target. */
    record Changed(int n, Pairs.Pair pair) {}

    private final Pinned version;
    private final List<Sheet> baseline;
    private final List<Sheet> target;
    /** Both sides under all Rubrics. */
    private final Side before;

    private final Side after;
    private final int targetTrials;
    private final boolean finished;
    private final boolean countsHeldOut;
    private final boolean baselineCountsHeldOut;

    /** Refuses Runs of another Version. It reads a byte for each observation, so it is quick enough for a write. */
    public Matchup(Tx tx, Pinned version, List<Run> baseline, List<Run> target) {
        this.version = version;
        this.baseline = sheets(tx, Runs.within(version, baseline));
        this.target = sheets(tx, Runs.within(version, target));
        int[] rubrics = Sheet.scopes(version.criteria()).getFirst();
        before = new Side(version.cases(), this.baseline, rubrics);
        after = new Side(version.cases(), this.target, rubrics);
        targetTrials = target.size();
        finished = Stream.concat(baseline.stream(), target.stream()).allMatch(run -> run.state() == Run.State.COMPLETE);
        baselineCountsHeldOut = baseline.stream().allMatch(run -> run.countsHeldOut(version));
        countsHeldOut = baselineCountsHeldOut && target.stream().allMatch(run -> run.countsHeldOut(version));
    }

    public Comparison overall() {
        return compare(before, after);
    }

    /** The Cases on which anything would pass, because the baseline has no judgment of them that may be counted. */
    int notInBaseline() {
        return (int) before.applicable.stream()
                .filter(n -> before.judged[n] == 0 || (before.heldOut.get(n) && !baselineCountsHeldOut))
                .count();
    }

    Map<String, Comparison> byPolicy() {
        List<int[]> scopes = Sheet.scopes(version.criteria());
        Map<String, Comparison> policies = new HashMap<>();
        for (String policy : version.criteria().judgedPolicies()) {
            int[] rubrics = scopes.get(policies.size() + 1);
            policies.put(
                    policy,
                    scopes.size() == 2
                            ? overall()
                            : compare(
                                    new Side(version.cases(), baseline, rubrics),
                                    new Side(version.cases(), target, rubrics)));
        }
        return policies;
    }

    /** The Cases that changed, in order. */
    Stream<Changed> changes(boolean revealsHeldOut) {

        return IntStream.range(0, version.cases())
                .filter(n -> !before.heldOut.get(n) || (revealsHeldOut && countsHeldOut))
                .mapToObj(n -> new Changed(n, pair(before, after, n)))
                .filter(changed -> changed.pair().gain() != 0);
    }

    private Comparison compare(Side before, Side after) {
        var pairs = new Pairs();
        int unjudged = 0;
        for (int n = before.answered.nextSetBit(0); n >= 0; n = before.answered.nextSetBit(n + 1)) {
            if (before.heldOut.get(n) && !countsHeldOut) {
                unjudged += baselineCountsHeldOut ? 1 : 0;
                continue;
            }
            // Every trial must answer, or a candidate could submit only the trials' lucky parts.
            unjudged += after.judged[n] < targetTrials ? 1 : 0;
            if (before.judged[n] > 0 && after.judged[n] > 0) {
                pairs.add(pair(before, after, n));
            }
        }
        return pairs.compare(unjudged, finished);
    }

    private static Pairs.Pair pair(Side before, Side after, int n) {
        return new Pairs.Pair(before.passes[n], before.judged[n], after.passes[n], after.judged[n]);
    }

    private List<Sheet> sheets(Tx tx, List<Run> runs) {
        return runs.stream()
                .flatMap(run -> Sheet.read(tx, version, run.id(), 0, Integer.MAX_VALUE).stream())
                .toList();
    }
}
