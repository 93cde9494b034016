package dev.ropewalk.work.review;

import dev.ropewalk.access.Member;
import dev.ropewalk.access.Memberships;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.Settings;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.claims.Sessions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The project's rules, applied to one delivery. */
public record Policy(Settings settings, Delivery delivery, List<CheckResult> checks) {
    public static Policy of(Tx tx, Task task, Delivery delivery) {
        Settings settings = Settings.of(tx, task.project());
        List<CheckResult> results = required(tx, task, settings, delivery.head())
                .map(check -> resultOf(tx, settings, delivery, check))
                .toList();
        return new Policy(settings, delivery, results);
    }

    private static CheckResult resultOf(Tx tx, Settings settings, Delivery delivery, Check check) {
        String head = delivery.head();
        if (head == null) {
            return CheckResult.pending(check, "It needs a head; give one with delivery.update.");
        }
        return check.type() == Check.Type.REPORTED
                ? CheckResult.reported(tx, TaskIds.project(delivery.taskId()), check, head)
                : HubChecks.resultOf(tx, delivery, question(settings, check, head));
    }

    /** Sets the hub to judge those of the checks that are its own, unless it already has. */
    void startChecks(Tx tx, Task task) {
        String head = delivery.head();
        if (head != null && !checks.isEmpty()) {
            required(tx, task, settings, head)
                    .filter(check -> check.type() != Check.Type.REPORTED)
                    .forEach(check -> HubChecks.ask(tx, delivery, question(settings, check, head)));
        }
    }

    /** The task's own checks and, if there is a head, the project's. */
    private static Stream<Check> required(Tx tx, Task task, Settings settings, @Nullable String head) {
        return Stream.concat(
                        Contract.of(tx, task).checks().stream(),
                        head == null ? Stream.empty() : settings.checks().stream())
                .distinct();
    }

    private static AcceptanceCheck.Question question(Settings settings, Check check, String head) {
        return new AcceptanceCheck.Question(
                check, head, check.type() == Check.Type.EVAL && settings.acceptance() == Settings.Policy.CHECKS);
    }

    public boolean isVerified() {
        return !checks.isEmpty() && checks.stream().allMatch(check -> check.outcome() == CheckResult.Outcome.PASSED);
    }

    /** Under {@code checks} nobody approves, unless there is no head for a check to judge. */
    public boolean wantsApproval() {
        return delivery.approver() == null
                && (settings.acceptance() != Settings.Policy.CHECKS || delivery.head() == null);
    }

    /** What stands between the delivery and its acceptance, for its author to read. */
    public List<String> missing() {
        List<String> missing = new ArrayList<>();
        if (wantsApproval()) {
            String by = needsAPerson() ? "an independent person" : "another member";
            missing.add("approval by " + by
                    + (settings.acceptance() == Settings.Policy.OWNER ? ", or by its author's person" : ""));
        }
        if (settings.acceptance() == Settings.Policy.CHECKS && delivery.head() != null && checks.isEmpty()) {
            missing.add("a check: the project accepts by checks, and this task has none");
        }
        checks.stream()
                .filter(check -> check.outcome() != CheckResult.Outcome.PASSED)
                .forEach(check -> missing.add("check " + check.name()
                        + (check.summary() == null ? "" : " (" + Texts.cut(check.summary(), 400) + ")")));
        return missing;
    }

    /** Why that approval would not count; nothing if it would. */
    public Optional<String> objectionTo(Tx tx, Delivery.Decider decider) {
        if (Sessions.involve(tx, delivery.taskId(), decider.memberId())) {
            if (!allowsOwnApproval(tx, settings, TaskIds.project(delivery.taskId()))) {
                return Optional.of("You worked on this task, through this or another of your agents.");
            }
            if (!decider.inInspector()) {
                return Optional.of("Your own work can be approved only by you in person, in the Inspector.");
            }
        }
        return needsAPerson() && !decider.person()
                ? Optional.of(
                        settings.acceptance() == Settings.Policy.PERSON
                                ? "In this project a person approves, never an agent."
                                : "This delivery has no head for the project's checks, so only a person can approve it.")
                : Optional.empty();
    }

    /** Narrows {@code deliveries d} to those that want an approval and would raise no objection to the caller's. */
    public static void narrowToApprovable(Tx tx, Caller caller, Where where) {
        Settings settings = Settings.of(tx, caller.projectId());
        if (!caller.isInInspector() || !allowsOwnApproval(tx, settings, caller.projectId())) {
            where.and(
                    "not exists (select 1 from sessions where task_id = d.task_id and member_id = ?)",
                    caller.memberId());
        }
        if (settings.acceptance() == Settings.Policy.CHECKS) {
            where.and("d.head is null");
        }
        if (!caller.isPerson() && needsAPerson(settings, false)) {
            where.and(needsAPerson(settings, true) ? "1 = 0" : "d.head is not null");
        }
    }

    /** Says so, with the ways out, if no agent or no member at all could move the delivery on. */
    public Optional<String> deadEnd(Tx tx, Task task) {
        if (!wantsApproval()) {
            return delivery.approver() == null && checks.isEmpty()
                    ? Optional.of(
                            "Nothing can accept this delivery. Give the task or the project a check, or change `acceptance`.")
                    : Optional.empty();
        }
        if (reviewers(tx, task).anyMatch(member -> !Sessions.involve(tx, task.id(), member.id()))) {
            return Optional.empty();
        }
        if (reviewers(tx, task)
                .anyMatch(member -> objectionTo(tx, new Delivery.Decider(member.id(), true, true))
                        .isEmpty())) {
            return Optional.of(
                    "No other member can approve this: its author's person approves it in the Inspector, under Needs you."
                            + " Or an admin adds a reviewer with member.add, or sets `acceptance` to checks.");
        }
        return Optional.of(
                "Nobody can approve this: every member who may review has worked on it. An admin can add a reviewer"
                        + " with member.add, or set `acceptance` to owner or checks with project.update.");
    }

    private static Stream<Member> reviewers(Tx tx, Task task) {
        return Memberships.all(tx, task.project())
                .filter(member -> member.role().scopes().contains(Scope.WORK_REVIEW) && member.sees(task.workstream()));
    }

    private boolean needsAPerson() {
        return needsAPerson(settings, delivery.head() != null);
    }

    private static boolean needsAPerson(Settings settings, boolean hasHead) {
        boolean skippedChecks =
                !hasHead && (!settings.checks().isEmpty() || settings.acceptance() == Settings.Policy.CHECKS);
        return skippedChecks || settings.acceptance() == Settings.Policy.PERSON;
    }

    private static boolean allowsOwnApproval(Tx tx, Settings settings, long project) {
        return settings.acceptance() == Settings.Policy.OWNER
                || tx.numbers("select 1 as n from memberships where project_id = ? limit 2", project)
                                .size()
                        == 1;
    }
}
