package dev.ropewalk.evals.compare;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.Pin;
import dev.ropewalk.evals.Window;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.store.Tx;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Compares two Runs or two Groups. */
public final class Comparing {
    /** Which changed Cases to list. */
    public enum Which {
        CHANGED,
        FIXED,
        BROKEN
    }

    /** A baseline and a target. */
    public record Asked(
            @JsonUnwrapped Pin pin,

            @Arg(value = "The baseline: a Run or a Group.", hint = "Baseline run or group")
            String run,

            @Arg("The candidate: a Run or a Group.") String target,

            @Arg("Also lists a page of these Cases.") @Nullable
            Which cases,

            @JsonUnwrapped Window window) {}

    /** A Case that changed, with an output from each side that shows how. */
    public record Change(
            @JsonProperty("case") String caseId,
            Which change,
            JsonNode input,
            @Nullable JsonNode expected,
            Answer baseline,
            Answer target) {}

    /** One side's answer to a Case. */
    public record Answer(int passes, int trials, @Nullable String output) {}

    /** The comparison, overall and by Policy. The Policies' p-values are not adjusted for their number. */
    public record Compared(
            @JsonUnwrapped Comparison overall,
            Map<String, Comparison> policies,
            String baselineName,
            String targetName,
            int baselineTrials,
            int targetTrials,

            @Arg("Cases that the baseline has no judgment for, of which this says nothing.") @Nullable
            Integer notInBaseline,

            @Arg("How many Runs have seen the held-out total, if there is one.") @Nullable
            Integer heldOutRunsScored,

            @Nullable List<Change> cases,
            @Nullable Integer nextOffset) {}

    @Op(
            name = "run_compare",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            tool = "run_compare",
            doc =
                    "Whether the target is better or worse than the baseline, by a paired test over the Cases judged in both.",
            hint = "Is target better, worse or too close to call? Paired test.")
    public Compared compare(Tx tx, Caller caller, Asked asked) {
        Pinned version = asked.pin().resolve(tx, caller);
        List<Run> baseline = Runs.trials(tx, caller.projectId(), asked.run());
        List<Run> target = Runs.trials(tx, caller.projectId(), asked.target());
        if (!Collections.disjoint(baseline, target)) {
            throw Problem.invalidField(
                    "target", "is the baseline, or shares a Run with it", "Name another Run or Group.");
        }
        var matchup = new Matchup(tx, version, baseline, target);
        Window window = asked.window();
        List<Change> fetched = asked.cases() == null
                ? List.of()
                : matchup.changes(Pinned.revealsHeldOut(caller))
                        .filter(changed -> asked.cases() == Which.CHANGED || asked.cases() == which(changed))
                        .skip(window.start())
                        .limit(window.fetch())
                        .map(changed -> describe(tx, version, changed, baseline, target))
                        .toList();
        List<Change> shown = window.fit(fetched);
        int leftOut = matchup.notInBaseline();
        return new Compared(
                matchup.overall(),
                matchup.byPolicy(),
                baseline.getFirst().candidate(),
                target.getFirst().candidate(),
                baseline.size(),
                target.size(),
                leftOut == 0 ? null : leftOut,
                version.heldOut() == 0 ? null : version.runsScored(),
                asked.cases() == null ? null : shown,
                window.next(shown, fetched));
    }

    private static Which which(Matchup.Changed changed) {
        return changed.pair().gain() > 0 ? Which.FIXED : Which.BROKEN;
    }

    private static Change describe(
            Tx tx, Pinned version, Matchup.Changed changed, List<Run> baseline, List<Run> target) {
        Pairs.Pair pair = changed.pair();
        boolean fixed = which(changed) == Which.FIXED;
        var before = new Answer(pair.baselinePasses(), pair.baselineTrials(), output(tx, baseline, changed.n(), fixed));
        var after = new Answer(pair.targetPasses(), pair.targetTrials(), output(tx, target, changed.n(), !fixed));
        return tx.one(
                        "select id, input, expected from eval_cases where version_id = ? and n = ?",
                        row -> new Change(
                                row.text("id"),
                                which(changed),
                                Values.cut(row.text("input"), Values.SHOWN),
                                row.textOrNull("expected") == null
                                        ? null
                                        : Values.cut(row.text("expected"), Values.SHOWN),
                                before,
                                after),
                        version.id(),
                        changed.n())
                .orElseThrow();
    }

    /** The output of the first trial that failed the Case, or of the first that did not. */
    private static @Nullable String output(Tx tx, List<Run> trials, int n, boolean failing) {
        return trials.stream()
                .filter(run -> failing
                        == tx.exists(
                                "select 1 from eval_observations where run_id = ? and n = ? and result = 'fail'",
                                run.id(),
                                n))
                .flatMap(run -> tx
                        .one(
                                "select output from eval_outputs where run_id = ? and n = ?",
                                row -> Texts.cut(new String(row.bytes("output"), UTF_8), Values.SHOWN),
                                run.id(),
                                n)
                        .stream())
                .findFirst()
                .orElse(null);
    }
}
