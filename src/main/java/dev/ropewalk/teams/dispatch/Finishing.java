package dev.ropewalk.teams.dispatch;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.Attempts;
import dev.ropewalk.teams.attempts.Ending;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskRef;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.plan.Lifecycle;
import dev.ropewalk.work.review.CheckResult;
import dev.ropewalk.work.review.Deliveries;
import dev.ropewalk.work.review.Delivery;
import dev.ropewalk.work.review.Reporting;
import dev.ropewalk.work.review.Reviewing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a runner's word that an attempt's processes have ended, and what its check found. */
public final class Finishing {
    /**
     * What a check found.
     *
     * @param verified absent if {@code verify} was not run
     */
    public record Finding(
            @Nullable Boolean verified,

            @Arg("Whether the integration branch now holds the head.")
            boolean merged,

            @Arg(value = "Why the delivery goes back to its author.", max = 4_000) @Nullable
            String fault) {}

    public record End(
            String attemptId,

            @Arg("How its process ended. The ledger overrules this.")
            Attempt.Outcome outcome,

            @Arg(max = 4_000) @Nullable String note,
            Attempt.@Nullable Usage usage,
            @Nullable Finding finding) {}

    public record Ended(Attempt.Outcome outcome) {}

    private final Reviewing reviewing;

    public Finishing(Reviewing reviewing) {
        this.reviewing = reviewing;
    }

    @Op(
            name = "attempt.end",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc = "For a runner: ends an attempt, its key and its claim, and reconciles its execution.")
    public Ended end(Tx tx, Caller caller, End request) {
        Attempt attempt = Attempts.get(tx, caller.projectId(), request.attemptId());
        if (attempt.state() != Attempt.State.ENDED) {
            if (request.usage() != null) {
                charge(tx, attempt, request.usage());
            }
            Ending.end(tx, attempt, request.outcome(), request.note());
            if (request.finding() != null && attempt.kind() == Attempt.Kind.CHECK) {
                apply(tx, caller, attempt, request.finding());
            }
        }
        return new Ended(requireNonNull(
                Attempts.get(tx, caller.projectId(), attempt.id()).outcome()));
    }

    private static void charge(Tx tx, Attempt attempt, Attempt.Usage usage) {
        Long micros = usage.costUsd() == null ? null : Math.round(Math.clamp(usage.costUsd(), 0, 1e6) * 1e6);
        tx.update(
                "update attempts set input_tokens = ?, output_tokens = ?, cost_micros = ? where id = ?",
                usage.inputTokens(),
                usage.outputTokens(),
                micros,
                attempt.id());
        tx.update(
                "update launches set spent_micros = spent_micros + ? where id = ?",
                requireNonNullElse(micros, 0L),
                attempt.launchId());
    }

    private void apply(Tx tx, Caller runner, Attempt attempt, Finding finding) {
        Task task = Tasks.load(tx, requireNonNull(attempt.taskId()));
        String head = attempt.head();
        if (!Objects.equals(head, task.head())
                || (task.status() != Status.IN_REVIEW && task.status() != Status.ACCEPTED)) {
            return;
        }
        tx.update(
                "update handovers set checked_head = ? where task_id = ?", requireNonNullElse(head, "none"), task.id());
        if (finding.merged() && head != null) {
            tx.update("update handovers set merged_head = ? where task_id = ?", head, task.id());
            Events.add(
                    tx,
                    runner,
                    task.id(),
                    "delivery.integrated",
                    Map.of(
                            "head",
                            head,
                            "summary",
                            "Into "
                                    + Launch.load(tx, requireNonNull(attempt.launchId()))
                                            .integrate() + "."));
        }
        Boolean verified = finding.verified();
        // A head that passes alone and fails with the others is sent back unreported, so that it unblocks nothing.
        if (head != null && verified != null && (!verified || finding.fault() == null)) {
            new Reporting()
                    .report(
                            tx,
                            runner,
                            new Reporting.Report(
                                    head,
                                    Handovers.VERIFY,
                                    verified ? CheckResult.Outcome.PASSED : CheckResult.Outcome.FAILED,
                                    finding.fault(),
                                    null));
        }
        if (finding.fault() != null) {
            sendBack(tx, runner, Tasks.load(tx, task.id()), finding.fault());
        }
    }

    private void sendBack(Tx tx, Caller runner, Task task, String fault) {
        if (task.status() == Status.IN_REVIEW) {
            reviewing.decide(
                    tx,
                    runner,
                    new Reviewing.Decide(
                            Deliveries.latest(tx, task).orElseThrow().reviewId(),
                            task.head(),
                            Delivery.Decision.RETURN,
                            fault));
        } else if (task.status() == Status.ACCEPTED) {
            Caller planner =
                    new Caller(runner.identity(), runner.place(), Set.of(Scope.WORK_PLAN), List.of(), runner.subject());
            tx.update("delete from handovers where task_id = ?", task.id());
            new Lifecycle().reopen(tx, planner, new TaskRef(task.name()));
            new Lifecycle().comment(tx, planner, new Lifecycle.Comment(task.name(), fault));
        }
    }
}
