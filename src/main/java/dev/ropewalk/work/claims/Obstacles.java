package dev.ropewalk.work.claims;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.Dependency;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import java.util.ArrayList;
import java.util.List;

/** The refusals that a task's state gives. Each method does nothing if its obstacle is absent. */
public final class Obstacles {
    private static final int NAMED = 20;

    private Obstacles() {}

    /** All that can keep a task from being claimed, in the order in which they rank. */
    static void toClaiming(Tx tx, Caller caller, Task task) {
        closed(task);
        Task.Lease lease = task.lease();
        if (lease != null) {
            throw Problem.conflict(
                            "claim_conflict",
                            task.name() + " is held by " + Texts.quote(lease.holder()) + " until " + lease.expiresAt()
                                    + ".",
                            "Take another task. If the session is your own, `session.resume` it.")
                    .with("holder", lease.holder())
                    .with("expires_at", lease.expiresAt());
        }
        unknownExecution(task);
        waiting(tx, caller, task);
        new ClaimedPaths(tx, task.project()).requireFree(caller, task, task.paths());
    }

    /** All that can keep the holder from starting an execution or delivering. */
    public static void toProceeding(Tx tx, Caller caller, Task task) {
        execution(tx, task);
        waiting(tx, caller, task);
    }

    static void closed(Task task) {
        if (task.status() != Status.OPEN && task.status() != Status.CLAIMED) {
            throw Tasks.closed(task);
        }
    }

    static void unknownExecution(Task task) {
        if (task.isBlockedBy(Blocker.UNKNOWN_EXECUTION)) {
            throw Problem.conflict(
                            "execution_unknown",
                            "An execution of " + task.name()
                                    + " was running when its lease ended, and nobody knows what it did.",
                            "Its member or a planner checks its effects, then calls `execution.reconcile`.")
                    .with("execution_id", task.executionId());
        }
    }

    /** An execution that is unknown or running. */
    static void execution(Tx tx, Task task) {
        unknownExecution(task);
        if (Executions.active(tx, task).filter(Execution::isRunning).isPresent()) {
            throw Problem.conflict(
                            "execution_running",
                            "An execution of " + task.name() + " is running; it is authorized only once.",
                            "When it has ended, give its outcome with `execution.report`.")
                    .with("execution_id", task.executionId());
        }
    }

    private static void waiting(Tx tx, Caller caller, Task task) {
        if (task.isBlockedBy(Blocker.WAIT)) {
            throw Problem.conflict(
                            "wait_open",
                            task.name() + " is waiting for a person's answer.",
                            "Wait with `events.list` (task, wait_seconds), or work on another task.")
                    .with("wait_id", Waits.open(tx, task).getFirst().waitId());
        }
        if (task.awaitsOtherTasks()) {
            List<String> awaited = awaited(tx, caller, task);
            throw Problem.conflict(
                            "dependency_open",
                            task.name() + " waits for "
                                    + (awaited.isEmpty() ? "work in another workstream" : String.join(", ", awaited))
                                    + ".",
                            "Take one of those first, or let `work.take` pick a task.")
                    .with("dependencies", awaited);
        }
    }

    /** The first of the tasks that it waits for: its children, and its own and its ancestors' dependencies. */
    public static List<String> awaited(Tx tx, Caller caller, Task task) {
        List<Long> ids = new ArrayList<>(
                tx.numbers("select id as n from tasks where parent = ? and clears = 0 limit ?", task.id(), NAMED));
        for (Task link = task; link != null && ids.size() < NAMED; ) {
            Dependency.of(tx, link.id()).stream()
                    .filter(dependency -> !dependency.clears())
                    .forEach(dependency -> ids.add(dependency.id()));
            link = link.parent() != null && link.isBlockedBy(Blocker.ANCESTOR_DEPENDENCIES)
                    ? Tasks.load(tx, link.parent())
                    : null;
        }
        return ids.stream()
                .distinct()
                .limit(NAMED)
                .flatMap(id -> Tasks.visible(tx, caller, id).stream())
                .map(Task::name)
                .toList();
    }
}
