package dev.ropewalk.evals.runs;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.rubrics.Result;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.commons.statistics.interval.BinomialConfidenceInterval;
import org.apache.commons.statistics.interval.Interval;
import org.jspecify.annotations.Nullable;

/** A Run as it is shown. Its counts are of Cases. */
public record Standing(
        String run,
        String group,
        int trial,
        String benchmark,
        String version,
        String name,
        @Nullable String tree,
        String submittedBy,

        @Arg("`managed`, `checker` (submitted with `checks:report`) or `self_reported`.")
        String source,

        Run.State state,
        @Nullable String error,
        int cases,
        int outputs,
        @JsonUnwrapped Score score,
        @Arg("Cases without an output.") int missing,
        @Arg("Cases that wait for a judge.") int pending,
        @Nullable HeldOut heldOut,
        @Nullable Map<String, Score> policies,
        @Nullable Usage usage,
        Instant createdAt) {
    /** A pass rate, and what it was counted over. */
    public record Score(
            int passed,
            int failed,
            int errors,

            @Arg("Passed and failed: what the rate is counted over.")
            int judged,

            @Nullable Double passRate,

            @Arg("The rate's 95% Wilson interval.") @Nullable
            List<Double> interval) {
        static Score of(Function<Result, Integer> count) {
            int passed = count.apply(Result.PASS);
            int judged = passed + count.apply(Result.FAIL);
            Interval range =
                    judged == 0 ? null : BinomialConfidenceInterval.WILSON_SCORE.fromErrorRate(judged, passed, 0.05);
            return new Score(
                    passed,
                    judged - passed,
                    count.apply(Result.ERROR),
                    judged,
                    range == null ? null : rounded((double) passed / judged),
                    range == null ? null : List.of(rounded(range.getLowerBound()), rounded(range.getUpperBound())));
        }
    }

    /** The held-out Cases. They are in the totals only once a Run that answered every Case is complete. */
    public record HeldOut(
            int cases,
            @Nullable Score score,

            @Arg("How many Runs have seen this total; the more, the less it proves.")
            int runsScored) {}

    /** To six places, which is all that a reader or a model should pay for. */
    public static double rounded(double fraction) {
        return (double) Math.round(fraction * 1e6) / 1e6;
    }

    public static Standing of(Run run, Pinned version, boolean byPolicy) {
        boolean counted = run.countsHeldOut(version);
        Tally tally = run.tally();
        IntFunction<Score> score = scope -> Score.of(result -> tally.count(scope, false, result)
                + (counted || result == Result.ERROR ? tally.count(scope, true, result) : 0));
        Map<String, Score> policies = new HashMap<>();
        if (byPolicy) {
            version.criteria()
                    .judgedPolicies()
                    .forEach(policy -> policies.put(policy, score.apply(policies.size() + 1)));
        }
        int settled = tally.total(Result.PASS) + tally.total(Result.FAIL) + tally.total(Result.ERROR);
        return new Standing(
                run.name(),
                run.group(),
                run.trial(),
                version.benchmark(),
                version.version(),
                run.candidate(),
                run.tree(),
                run.submittedBy(),
                run.managed() != null ? "managed" : run.byChecker() ? "checker" : "self_reported",
                run.state(),
                run.error(),
                version.cases(),
                run.outputs(),
                score.apply(0),
                version.cases() - run.outputs(),
                run.state() == Run.State.COMPLETE ? 0 : run.outputs() - settled,
                version.heldOut() == 0
                        ? null
                        : new HeldOut(
                                version.heldOut(),
                                counted ? Score.of(result -> tally.count(0, true, result)) : null,
                                version.runsScored()),
                byPolicy ? policies : null,
                run.usage().equals(Usage.NONE) ? null : run.usage(),
                run.createdAt());
    }
}
