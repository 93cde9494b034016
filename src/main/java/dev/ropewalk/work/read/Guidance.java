package dev.ropewalk.work.read;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.claims.Checkpoints;
import dev.ropewalk.work.claims.Executions;
import dev.ropewalk.work.claims.Obstacles;
import dev.ropewalk.work.review.CheckResult;
import dev.ropewalk.work.review.Delivery;
import dev.ropewalk.work.review.Policy;
import java.util.List;
import java.util.stream.Stream;

/** The one thing to do next about a task. It is advice, and authorizes nothing. */
public record Guidance(String when, String because, String next, String recheckOn) {
    /** Recovery and deliveries come before a checkpoint's advice, which may be older than they are. */
    static Guidance of(Tx tx, Caller caller, Situation now) {
        Task task = now.task();
        if (task.isBlockedBy(Blocker.UNKNOWN_EXECUTION)) {
            return new Guidance(
                    "execution_unknown",
                    "Execution " + task.executionId() + " was running when its lease ended.",
                    "Check what it did, then call execution.reconcile. Do not run it again first.",
                    "reconciliation");
        }
        if (task.status().isClosed()) {
            return new Guidance(
                    "closed", "It is " + task.status().word() + ".", "Find other work with work.next.", "reopening");
        }
        if (task.status() == Status.IN_REVIEW) {
            return inReview(tx, caller, task, requireNonNull(now.review()));
        }
        if (task.lease() != null && !now.mine()) {
            return new Guidance(
                    "claimed_by_another",
                    task.lease().holder() + " holds it until " + task.lease().expiresAt() + ".",
                    "Find other work with work.next.",
                    "release or expiry");
        }
        if (!now.waits().isEmpty()) {
            return new Guidance(
                    "waiting",
                    "A question to a person is open.",
                    "Wait with events.list, or do other work.",
                    "the answer");
        }
        if (task.awaitsOtherTasks()) {
            List<String> awaited = Obstacles.awaited(tx, caller, task);
            return new Guidance(
                    "blocked",
                    "It waits for " + (awaited.isEmpty() ? "work in another workstream" : String.join(", ", awaited))
                            + ".",
                    "Work on those first; see work.next.",
                    "their completion");
        }
        if (!now.mine() && !now.claimed().areFree(task.id(), task.paths())) {
            return new Guidance(
                    "paths_claimed",
                    "A live claim overlaps its paths.",
                    "Find other work with work.next.",
                    "that claim's end");
        }
        if (task.lease() != null && Executions.succeeded(tx, task.lease().sessionId())) {
            return new Guidance(
                    "executed", "Your execution succeeded.",
                    "Call delivery.submit_and_request_review, or execution.start for more work.",
                            "lease expiry or a changed contract");
        }
        return toWorkOn(now);
    }

    private static Guidance inReview(Tx tx, Caller caller, Task task, Policy policy) {
        List<String> missing = policy.missing();
        String next;
        if (missing.isEmpty()) {
            next = "A planner accepts it with delivery.finalize.";
        } else if (policy.wantsApproval()
                && caller.has(Scope.WORK_REVIEW)
                && policy.objectionTo(tx, Delivery.Decider.of(caller)).isEmpty()) {
            next = (policy.delivery().head() == null
                            ? "Check the delivery"
                            : "Check it, and code_diff with its review_id,")
                    + " against the contract, then call review.decide.";
        } else {
            next = policy.checks().stream()
                    .filter(check -> check.outcome() == CheckResult.Outcome.PENDING)
                    .flatMap(check -> Stream.ofNullable(check.summary()))
                    .findFirst()
                    .or(() -> policy.deadEnd(tx, task))
                    .orElse("Do not redo it. Find other work with work.next.");
        }
        return new Guidance(
                "in_review",
                missing.isEmpty() ? "Its policy is met." : "It needs " + String.join("; ", missing) + ".",
                next,
                "a decision, a check or a new head");
    }

    private static Guidance toWorkOn(Situation now) {
        String recheck = now.mine() ? "lease expiry or a changed contract" : "a claim";
        if (now.execution() != null && now.execution().isRunning()) {
            return new Guidance(
                    "executing",
                    "Execution " + now.execution().id() + " is running.",
                    "Finish it, then call execution.report.",
                    recheck);
        }
        String first = now.mine() ? "execution.start, then " : "work.take, execution.start, then ";
        Delivery delivery = now.review() == null ? null : now.review().delivery();
        Checkpoints.Checkpoint checkpoint = now.checkpoint();
        boolean checkpointIsNewest =
                checkpoint != null && (delivery == null || checkpoint.at().isAfter(delivery.createdAt()));
        if (checkpoint != null && checkpointIsNewest) {
            return new Guidance(
                    "checkpointed",
                    "There is a checkpoint from " + checkpoint.at() + ".",
                    first + "go on from it: " + Texts.cut(checkpoint.progress().nextAction(), 200),
                    recheck);
        }
        if (delivery != null) {
            return new Guidance(
                    "returned",
                    "Its delivery was " + (delivery.state() == Delivery.State.RETURNED ? "returned." : "taken back."),
                    first + "address review.comment and deliver again.",
                    recheck);
        }
        return new Guidance(
                now.mine() ? "claimed" : "eligible",
                now.mine() ? "You hold the claim." : "Nothing blocks it.",
                first + "do the work, execution.report, and delivery.submit_and_request_review.",
                recheck);
    }
}
