package dev.ropewalk.evals.judging;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.rubrics.Judgment;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.evals.runs.Observation;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.evals.runs.Scores;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judging by a person. */
public final class Rulings {
    private static final int MOST_RULINGS = 20;

    /** What a person may say. */
    public enum Verdict {
        PASS,
        FAIL
    }

    /** A person's judgment of one observation. */
    public record Ruled(
            String run,
            @JsonProperty("case") @Arg(orNumber = true) String caseId,
            String rubric,
            Verdict verdict,

            @Arg(value = "Required to overrule a verdict.", max = 1_000) @Nullable
            String reason) {}

    private record Before(Judgment judgment, List<Observation.Ruling> rulings) {}

    private final Scores scores;

    public Rulings(Scores scores) {
        this.scores = scores;
    }

    @Op(
            name = "observation.judge",
            kind = COMMAND,
            scope = Scope.WORK_REVIEW,
            doc = "Judges a `human` Rubric, or overrules a `model` one, on record. Only a person may.")
    public Admitting.Admitted judge(Tx tx, Caller caller, Ruled ruled) {
        Run run = Runs.named(tx, caller.projectId(), ruled.run());
        if (!caller.isPerson()) {
            throw Problem.forbidden("Only a person can judge.", "Sign in to the Inspector and open the Run.");
        }
        Pinned version = Versions.get(tx, run.versionId());
        int n = Versions.place(tx, version, ruled.caseId());
        int rubric = version.criteria().place(ruled.rubric());
        Before before = tx.one(
                        "select * from eval_observations where run_id = ? and n = ? and rubric = ? and held_out <= ? and result <> 'missing'",
                        row -> new Before(Judgment.read(row), Observation.Ruling.of(row)),
                        run.id(),
                        n,
                        rubric,
                        Pinned.revealsHeldOut(caller))
                .orElseThrow(() -> Problem.notFound(
                        "observation", ruled.caseId() + ":" + ruled.rubric(), "`evaluation_results` lists the Run's."));
        if (!version.criteria().judged().get(rubric).rubric().type().isOpinion()) {
            throw Problem.invalid(
                    "That Rubric is a rule, which nobody can overrule.", "If it is wrong, publish a new Version.");
        }
        if (before.judgment().result().isJudgment() && ruled.reason() == null) {
            throw Problem.invalidField("reason", "is required to overrule a verdict", "Say what the judge got wrong.");
        }
        if (before.rulings().size() >= MOST_RULINGS) {
            throw Problem.tooLarge(
                    "An observation takes at most " + MOST_RULINGS + " rulings.",
                    "Sharpen the Policy in a new Version.");
        }
        Result result = ruled.verdict() == Verdict.PASS ? Result.PASS : Result.FAIL;
        var _ = scores.change(
                tx,
                version,
                run.id(),
                new Scores.Mark(n, rubric, Judgment.of(result, ruled.reason())),
                before.judgment().result());
        var ruling = new Observation.Ruling(
                caller.identity().memberName(), tx.now(), result, ruled.reason(), before.judgment());
        tx.update(
                "update eval_observations set rulings = ? where run_id = ? and n = ? and rubric = ?",
                Json.text(Stream.concat(before.rulings().stream(), Stream.of(ruling))
                        .toList()),
                run.id(),
                n,
                rubric);
        return new Admitting.Admitted(
                run.group(), run.name(), scores.settle(tx, version, run.id()).state());
    }
}
