package dev.ropewalk.work.plan;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskRef;
import dev.ropewalk.work.TaskReply;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.claims.Leases;
import dev.ropewalk.work.claims.Sessions;
import dev.ropewalk.work.claims.Waits;
import dev.ropewalk.work.review.Deliveries;
import dev.ropewalk.work.review.Delivery;
import java.util.Map;

/** Comments on tasks, cancels them and reopens them. */
public final class Lifecycle {
    public record Comment(
            @Arg(value = TaskIds.DOC, orNumber = true) String task,
            @Arg(value = "Markdown.", max = 20_000) String text) {}

    public record Commented(String task, long seq) {}

    public record Cancel(
            @Arg(value = TaskIds.DOC, orNumber = true) String task,
            @Arg(max = 4_000) String reason) {}

    @Op(
            name = "task.comment",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.WORK_REVIEW, Scope.WORK_PLAN},
            tool = Tools.COMMAND_TOOL,
            doc = "Adds a comment, which whoever works on the task sees in `work.prepare`.")
    public Commented comment(Tx tx, Caller caller, Comment request) {
        Task task = Tasks.named(tx, caller, request.task());
        return new Commented(
                task.name(), Events.add(tx, caller, task.id(), "task.commented", Map.of("text", request.text())));
    }

    @Op(
            name = "task.cancel",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.WORK_PLAN},
            tool = Tools.COMMAND_TOOL,
            doc =
                    "Closes a task undone, with its claim, questions and review. It stops blocking others. Allowed as `task.update` is.")
    public TaskReply cancel(Tx tx, Caller caller, Cancel request) {
        Task task = Tasks.named(tx, caller, request.task());
        Editing.requireAuthority(caller, task, "cancel");
        if (task.status().isClosed()) {
            throw Tasks.closed(task);
        }
        if (task.status() == Status.IN_REVIEW) {
            Deliveries.close(tx, Deliveries.latest(tx, task).orElseThrow(), Delivery.State.CANCELLED);
        }
        if (task.lease() != null) {
            Leases.end(tx, task);
        }
        Sessions.endAll(tx, task);
        Waits.dropAll(tx, task);
        Tasks.move(tx, task, Status.CANCELLED);
        Events.add(tx, caller, task.id(), "task.cancelled", Map.of("reason", request.reason()));
        return new TaskReply(TaskSummary.of(Readiness.spread(tx, task.id())));
    }

    @Op(
            name = "task.reopen",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.WORK_PLAN},
            tool = Tools.COMMAND_TOOL,
            doc =
                    "Opens an accepted or cancelled task again, so that it blocks its dependents again. Allowed as `task.update` is.")
    public TaskReply reopen(Tx tx, Caller caller, TaskRef request) {
        Task task = Tasks.named(tx, caller, request.task());
        Editing.requireAuthority(caller, task, "reopen");
        if (!task.status().isClosed()) {
            throw Problem.conflict(
                    "task_not_closed",
                    task.name() + " is " + task.status().word() + ".",
                    "Only an accepted or cancelled task is reopened; a delivery is returned with `review.decide`.");
        }
        tx.update("update tasks set delivery_id = null, head = null, verified = 0, merged = 0 where id = ?", task.id());
        Tasks.move(tx, task, Status.OPEN);
        Events.add(tx, caller, task.id(), "task.reopened", null);
        return new TaskReply(TaskSummary.of(Readiness.spread(tx, task.id())));
    }
}
