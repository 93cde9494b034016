package dev.ropewalk.work.claims;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskReply;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Questions from an agent to a person. While one is open, its task is neither offered nor delivered. */
public final class Waits {
    private static final int MOST_OPEN = 5;

    public record Ask(
            String sessionId,
            @Arg(Held.FENCE_DOC) long fence,
            @Arg(max = 4_000) String question) {}

    public record Asked(String waitId, String next) {}

    public record Answer(String waitId, @Arg(max = 8_000) String answer) {}

    public record Wait(String waitId, String question, Instant openedAt) {}

    private record Stored(long task, String memberId, String question, boolean closed) {}

    @Op(
            name = "wait.open",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            hint = "asks a person",
            doc = "Asks a person a question. The claim stays yours; the answer comes in `work.prepare`.")
    public Asked ask(Tx tx, Caller caller, Ask request) {
        Held held = Held.under(tx, caller, request.sessionId(), request.fence());
        Task task = held.task();
        if (open(tx, task).size() >= MOST_OPEN) {
            throw Problem.conflict(
                    "wait_open",
                    task.name() + " already has " + MOST_OPEN + " open questions.",
                    "Wait for their answers.");
        }
        String id = Ids.next("w");
        tx.update(
                "insert into waits (id, project_id, task_id, member_id, question, opened_at) values (?, ?, ?, ?, ?, ?)",
                id,
                task.project(),
                task.id(),
                caller.memberId(),
                request.question(),
                tx.now());
        Readiness.refresh(tx, task.id());
        Sessions.touch(tx, held.session(), null);
        long seq =
                Events.add(tx, caller, task.id(), "wait.opened", Map.of("wait_id", id, "question", request.question()));
        return new Asked(
                id,
                "Wait with events.list (task " + task.name() + ", after " + seq
                        + ", wait_seconds 40), or checkpoint and release the claim.");
    }

    @Op(
            name = "wait.resolve",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.WORK_PLAN},
            tool = Tools.COMMAND_TOOL,
            doc = "Answers a question. For the asking agent's own person, signed in, or with `work:plan`.")
    public TaskReply answer(Tx tx, Caller caller, Answer request) {
        Supplier<Problem> missing =
                () -> Problem.notFound("wait", request.waitId(), "`work.observe` shows a task's open questions.");
        Stored wait = tx.one(
                        "select task_id, member_id, question, closed_at from waits where id = ?",
                        row -> new Stored(
                                row.number("task_id"),
                                row.text("member_id"),
                                row.text("question"),
                                row.timeOrNull("closed_at") != null),
                        request.waitId())
                .orElseThrow(missing);
        Task task = Tasks.owning(tx, caller, wait.task(), missing);
        if (!caller.isPerson() || !wait.memberId().equals(caller.memberId())) {
            caller.require(Scope.WORK_PLAN, "answer in place of the asking agent's own person");
        }
        if (wait.closed()) {
            throw Problem.conflict(
                    "wait_closed",
                    "That question is no longer open.",
                    "Add what you wanted to say with `task.comment`.");
        }
        tx.update("update waits set closed_at = ? where id = ?", tx.now(), request.waitId());
        Readiness.refresh(tx, task.id());
        Events.add(
                tx,
                caller,
                task.id(),
                "wait.resolved",
                Map.of("wait_id", request.waitId(), "question", wait.question(), "answer", request.answer()));
        return TaskReply.of(tx, task);
    }

    /** Oldest first. */
    public static List<Wait> open(Tx tx, Task task) {
        return !task.isBlockedBy(Blocker.WAIT)
                ? List.of()
                : tx.list(
                        "select id, question, opened_at from waits where project_id = ? and task_id = ? and closed_at is null order by id",
                        row -> new Wait(row.text("id"), row.text("question"), row.time("opened_at")),
                        task.project(),
                        task.id());
    }

    public static void dropAll(Tx tx, Task task) {
        tx.update(
                "update waits set closed_at = ? where project_id = ? and task_id = ? and closed_at is null",
                tx.now(),
                task.project(),
                task.id());
        Readiness.refresh(tx, task.id());
    }
}
