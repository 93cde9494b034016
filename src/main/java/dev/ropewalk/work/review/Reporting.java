package dev.ropewalk.work.review;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Evidence;
import dev.ropewalk.work.Heads;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What CI tells the hub: check results, new heads and merges. */
public final class Reporting {
    public record Report(
            @Arg(value = Heads.DOC, pattern = Heads.PATTERN) String head,
            String name,

            @Arg("Also takes `success` and `failure`, and as pending `cancelled` and `skipped`.")
            CheckResult.Outcome outcome,

            @Arg(value = "What an author needs in order to mend a failure.", max = 4_000) @Nullable
            String summary,

            @Arg(value = Evidence.URL_DOC, pattern = Evidence.URL, max = 1_000) @Nullable
            String url) {}

    public record Sync(
            @Arg(value = "Its URL or number.", max = 500, orNumber = true)
            String pullRequest,

            @Arg(value = Heads.DOC, pattern = Heads.PATTERN) String head,

            @Arg(value = "The commit that merged it, if one has.", pattern = Heads.PATTERN) @Nullable
            String mergeCommit) {}

    public record Affected(
            @Arg("The tasks whose deliveries it concerned; often none.")
            List<TaskSummary> tasks,

            @Arg("What each of them still needs, by its id.")
            Map<String, List<String>> missing) {}

    @Op(
            name = "check.report",
            kind = COMMAND,
            scope = Scope.CHECKS_REPORT,
            doc =
                    "Records a check's outcome for a commit, before or after it is delivered. A failure returns the delivery.")
    public Affected report(Tx tx, Caller caller, Report request) {
        tx.update(
                "insert into check_results (project_id, head, name, outcome, summary, url, at) values (?, ?, ?, ?, ?, ?, ?)"
                        + " on conflict (project_id, head, name) do update"
                        + " set outcome = excluded.outcome, summary = excluded.summary, url = excluded.url, at = excluded.at",
                caller.projectId(),
                Heads.stored(request.head()),
                request.name().toLowerCase(Locale.ROOT),
                request.outcome(),
                request.summary(),
                request.url(),
                tx.now());
        Where where = Heads.near(new Where("project_id = ?", caller.projectId()), "head", request.head());
        List<Task> affected = new ArrayList<>();
        for (Delivery delivery :
                tx.list("select * from deliveries where " + where.sql(), Delivery::read, where.parameters())) {
            if (delivery.state() == Delivery.State.IN_REVIEW && Heads.same(delivery.head(), request.head())) {
                Events.add(tx, caller, delivery.taskId(), "check.reported", request);
                affected.add(Acceptance.settle(tx, caller, delivery));
            }
        }
        return visible(tx, caller, affected);
    }

    @Op(
            name = "delivery.sync",
            kind = COMMAND,
            scope = Scope.CHECKS_REPORT,
            doc = "Records a pull request's head and its merge. A new head voids the approval of a delivery in review.")
    public Affected sync(Tx tx, Caller caller, Sync request) {
        List<Task> affected = new ArrayList<>();
        for (Delivery delivery : tx.list(
                "select d.* from deliveries d join tasks t on t.id = d.task_id and t.delivery_id = d.id"
                        + " where d.project_id = ? and d.pull_number = ? and d.state in ('in_review', 'accepted')",
                Delivery::read,
                caller.projectId(),
                Deliveries.pullNumber(request.pullRequest()))) {
            if (!caller.sees(Tasks.load(tx, delivery.taskId()).workstream())) {
                continue;
            }
            if (delivery.state() == Delivery.State.IN_REVIEW && !Heads.same(delivery.head(), request.head())) {
                Deliveries.moveHead(tx, delivery, request.head());
                Events.add(
                        tx,
                        caller,
                        delivery.taskId(),
                        "delivery.updated",
                        Map.of("delivery_id", delivery.id(), "head", request.head()));
                Acceptance.reconsider(tx, caller, delivery, "the head changed");
            }
            if (request.mergeCommit() != null) {
                markMerged(tx, caller, Deliveries.load(tx, delivery.id()), request.mergeCommit());
            }
            affected.add(Tasks.load(tx, delivery.taskId()));
        }
        return visible(tx, caller, affected);
    }

    /** Merged is a fact of its own: it neither needs nor brings acceptance. */
    public static void markMerged(Tx tx, @Nullable Caller by, Delivery delivery, String commit) {
        boolean stands = delivery.state() == Delivery.State.IN_REVIEW || delivery.state() == Delivery.State.ACCEPTED;
        if (stands && delivery.mergeCommit() == null) {
            tx.update(
                    "update deliveries set merge_commit = ?, merged_at = ? where id = ?",
                    Heads.stored(commit),
                    tx.now(),
                    delivery.id());
            tx.update("update tasks set merged = 1 where id = ? and delivery_id = ?", delivery.taskId(), delivery.id());
            Events.add(
                    tx,
                    by,
                    delivery.taskId(),
                    "delivery.merged",
                    Map.of("delivery_id", delivery.id(), "merge_commit", commit));
            Readiness.spread(tx, delivery.taskId());
        }
    }

    private static Affected visible(Tx tx, Caller caller, List<Task> tasks) {
        List<Task> seen =
                tasks.stream().filter(task -> caller.sees(task.workstream())).toList();
        return new Affected(
                seen.stream().map(TaskSummary::of).toList(),
                seen.stream()
                        .filter(task -> task.status() == Status.IN_REVIEW)
                        .collect(Collectors.toMap(
                                Task::name,
                                task -> Policy.of(
                                                tx,
                                                task,
                                                Deliveries.latest(tx, task).orElseThrow())
                                        .missing())));
    }
}
