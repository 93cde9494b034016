package dev.ropewalk.work.review;

import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Topics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves a delivery on when something that its policy looks at has changed. */
public final class Acceptance {
    private Acceptance() {}

    /** Returns it if a check failed, accepts it if the policy is met, and tells its dependents. Returns the task. */
    public static Task settle(Tx tx, @Nullable Caller by, Delivery delivery) {
        return settle(tx, by, delivery, false);
    }

    /** Voids its approval, since what was approved is no longer what is there, and settles it. */
    public static Task reconsider(Tx tx, @Nullable Caller by, Delivery delivery, String because) {
        if (delivery.approver() != null) {
            Events.add(
                    tx,
                    by,
                    delivery.taskId(),
                    "review.voided",
                    Map.of("review_id", delivery.reviewId(), "because", because));
        }
        return settle(tx, by, Deliveries.decide(tx, delivery, null));
    }

    /** With {@code finalizing}, it is accepted even where the project leaves that step to a planner. */
    static Task settle(Tx tx, @Nullable Caller by, Delivery delivery, boolean finalizing) {
        Task task = Tasks.load(tx, delivery.taskId());
        Policy policy = Policy.of(tx, task, delivery);
        List<CheckResult> failed = policy.checks().stream()
                .filter(check -> check.outcome() == CheckResult.Outcome.FAILED)
                .toList();
        if (!failed.isEmpty()) {
            String output = failed.stream().map(Acceptance::describe).collect(joining("\n"));
            return giveBack(
                    tx,
                    by,
                    delivery,
                    new Delivery.Verdict(Delivery.Decision.RETURN, null, Texts.cut(output, 8_000), tx.now()));
        }
        Delivery.Decider approver = delivery.approver();
        if (approver != null && policy.objectionTo(tx, approver).isPresent()) {
            return reconsider(tx, by, delivery, "the project's rules or members changed");
        }
        policy.startChecks(tx, task);
        tx.update("update tasks set verified = ? where id = ?", policy.isVerified(), task.id());
        if (policy.missing().isEmpty() && (finalizing || policy.settings().autoFinalize())) {
            Deliveries.close(tx, delivery, Delivery.State.ACCEPTED);
            Throughput.count(tx, task, delivery);
            Tasks.move(tx, task, Status.ACCEPTED);
            Events.add(tx, by, task.id(), "task.accepted", Map.of("delivery_id", delivery.id()));
        } else if (policy.wantsApproval()) {
            tx.signal(Topics.reviews(task.project()));
        }
        return Readiness.spread(tx, task.id());
    }

    /** Reopens the task, offered to the delivery's author first. */
    static Task giveBack(Tx tx, @Nullable Caller by, Delivery delivery, Delivery.Verdict verdict) {
        Deliveries.close(tx, Deliveries.decide(tx, delivery, verdict), Delivery.State.RETURNED);
        Events.add(
                tx,
                by,
                delivery.taskId(),
                "delivery.returned",
                Json.object().put("delivery_id", delivery.id()).put("comment", verdict.comment()));
        return reopen(tx, delivery);
    }

    static Task reopen(Tx tx, Delivery delivery) {
        Tasks.move(tx, Tasks.load(tx, delivery.taskId()), Status.OPEN);
        tx.update("update tasks set offered_to = ? where id = ?", delivery.authorId(), delivery.taskId());
        return Readiness.spread(tx, delivery.taskId());
    }

    private static String describe(CheckResult check) {
        return "The check " + check.name() + " failed" + (check.summary() == null ? "." : ": " + check.summary())
                + (check.url() == null ? "" : " (" + check.url() + ")");
    }
}
