package dev.ropewalk.work.claims;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Evidence;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Task;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores executions. */
public final class Executions {
    private Executions() {}

    public static Optional<Execution> find(Tx tx, String id) {
        return tx.one("select * from executions where id = ?", Execution::read, id);
    }

    public static Problem missing(String id) {
        return Problem.notFound("execution", id, "`work.observe` shows a task's current execution.");
    }

    /** The task's execution that is prepared, running or unknown. */
    public static Optional<Execution> active(Tx tx, Task task) {
        return task.executionId() == null ? Optional.empty() : find(tx, task.executionId());
    }

    /** Whether the session's latest execution succeeded. */
    public static boolean succeeded(Tx tx, String sessionId) {
        return tx.one(
                        "select state from executions where session_id = ? order by id desc limit 1",
                        row -> row.word("state", Execution.State.class),
                        sessionId)
                .equals(Optional.of(Execution.State.SUCCEEDED));
    }

    /** What a session's latest executions reported, newest first. */
    public static List<Evidence> evidenceOf(Tx tx, Session session) {
        return tx
                .list(
                        "select evidence from executions where session_id = ? and evidence <> '[]' order by id desc limit ?",
                        row -> row.jsonList("evidence", Evidence.class),
                        session.id(),
                        Evidence.MOST)
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Adds one in the state {@code prepared}, in place of any other that never started. */
    static String prepare(Tx tx, Held held, String contextHash, List<String> paths) {
        active(tx, held.task()).ifPresent(unstarted -> abandon(tx, unstarted));
        String id = Ids.next("x");
        tx.update(
                "insert into executions (id, project_id, task_id, session_id, member_id, state, context_hash, paths, evidence)"
                        + " values (?, ?, ?, ?, ?, 'prepared', ?, ?, '[]')",
                id,
                held.task().project(),
                held.task().id(),
                held.session().id(),
                held.session().memberId(),
                contextHash,
                Json.text(paths));
        tx.update(
                "update tasks set execution_id = ? where id = ?",
                id,
                held.task().id());
        return id;
    }

    static void finish(
            Tx tx, Execution execution, Execution.Outcome outcome, @Nullable String summary, List<Evidence> evidence) {
        tx.update(
                "update executions set state = ?, summary = ?, evidence = ?, ended_at = ? where id = ?",
                outcome,
                summary,
                Json.text(evidence),
                tx.now(),
                execution.id());
        tx.update("update tasks set execution_id = null where id = ?", execution.taskId());
    }

    /** Its lease is over: one that never started did nothing, and what a running one did is unknown. */
    static void abandon(Tx tx, Execution execution) {
        if (!execution.isRunning()) {
            finish(tx, execution, Execution.Outcome.CANCELLED, null, List.of());
            return;
        }
        tx.update("update executions set state = 'unknown' where id = ?", execution.id());
        Readiness.refresh(tx, execution.taskId());
        Events.add(tx, null, execution.taskId(), "execution.unknown", Map.of("execution_id", execution.id()));
    }
}
