package dev.ropewalk.evals.judging;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Jobs;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.evals.runs.Scores;
import dev.ropewalk.evals.runs.Submitting;
import dev.ropewalk.store.Tx;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the judging of a Run, and starts it again for what failed. */
public final class Admitting {
    /** A Run whose outputs are all in. */
    public record Completion(
            String run,
            @Arg("The Run's Group, as a check.") @Nullable String group,
            @Nullable Boolean allowPartial,

            @Arg("Goes on with a failed Run, or asks the judge again where it gave no verdict.") @Nullable
            Boolean retry) {}

    /** Where the Run now is. */
    public record Admitted(String group, String run, Run.State state) {}

    private final Scores scores;
    private final Jobs jobs;

    public Admitting(Scores scores, Jobs jobs) {
        this.scores = scores;
        this.jobs = jobs;
    }

    @Op(
            name = "run.complete",
            kind = COMMAND,
            scope = Scope.EXTERNAL_AGENTS_WRITE,
            doc = "Admits an open Run to judging. Repeating it changes nothing, except with `retry`.")
    public Admitted complete(Steps steps, Completion asked) {
        Run run = steps.read((tx, caller) -> Runs.named(tx, caller.projectId(), asked.run()));
        if (asked.group() != null && !asked.group().equals(run.group())) {
            throw Problem.notFound("such Run in the Group", asked.group(), "Its Group is `" + run.group() + "`.");
        }
        boolean retry = requireNonNullElse(asked.retry(), false);
        for (int from = 0; retry && from >= 0; ) {
            int start = from;
            from = steps.write((tx, _) -> reopenSomeErrors(tx, run.id(), start));
        }
        return steps.commit((tx, _) -> {
            Run now = Runs.get(tx, run.id());
            Pinned version = Versions.get(tx, now.versionId());
            if (now.state() == Run.State.OPEN) {
                Submitting.requireWhole(now.outputs(), version, asked.allowPartial());
                JudgeSettings.requireIfNeeded(tx, now.project(), version);
                Runs.move(tx, now, Run.State.JUDGING, null);
            } else if (now.state() == Run.State.FAILED) {
                if (!retry) {
                    throw Problem.conflict(
                            "run_failed", "The Run failed: " + now.error(), "Pass `retry: true` to go on with it.");
                }
                boolean producing = now.managed() != null && Scores.sheets(tx, now.id()) == 0;
                Runs.move(tx, now, producing ? Run.State.RUNNING : Run.State.JUDGING, null);
            }
            Run.State state = Runs.get(tx, run.id()).state();
            if (state != Run.State.COMPLETE) {
                jobs.add(tx, now.project(), Jobs.Kind.RUN, now.id());
            }
            return new Admitted(now.group(), now.name(), state);
        });
    }

    /** Returns the place of the Case at which to go on, or -1 when there are no more. */
    private int reopenSomeErrors(Tx tx, long id, int from) {
        Run run = Runs.get(tx, id);
        Pinned version = Versions.get(tx, run.versionId());
        List<Scores.Mark> errors = Scores.having(tx, id, Result.ERROR, Judging.forModel(version), from);
        if (errors.isEmpty()) {
            return -1;
        }
        errors.forEach(mark -> scores.change(tx, version, id, mark, Result.ERROR));
        Runs.move(tx, run, Run.State.JUDGING, null);
        jobs.addForLater(tx, run.project(), Jobs.Kind.RUN, id);
        return errors.size() < Scores.AT_A_TIME ? -1 : errors.getLast().n();
    }
}
