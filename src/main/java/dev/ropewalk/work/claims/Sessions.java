package dev.ropewalk.work.claims;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Task;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Stores sessions. */
public final class Sessions {
    private Sessions() {}

    public static Optional<Session> find(Tx tx, String id) {
        return tx.one("select * from sessions where id = ?", Session::read, id);
    }

    public static Problem missing(String id) {
        return Problem.notFound("session", id, "`work.next` lists your sessions under `resume`.");
    }

    /** Whether the member, through any agent or key, ever worked on the task. */
    public static boolean involve(Tx tx, long task, String memberId) {
        return tx.exists("select 1 from sessions where task_id = ? and member_id = ?", task, memberId);
    }

    public static void endAll(Tx tx, Task task) {
        tx.update("update sessions set ended_at = ? where task_id = ? and ended_at is null", tx.now(), task.id());
    }

    static Session open(Tx tx, Caller caller, Task task, @Nullable ObjectNode clientInfo) {
        var session = new Session(
                Ids.next("s"),
                task.id(),
                caller.memberId(),
                caller.agentId(),
                clientInfo,
                0,
                null,
                tx.now(),
                tx.now(),
                null);
        tx.update(
                "insert into sessions (id, project_id, task_id, member_id, agent_id, client_info, fence, started_at, last_active)"
                        + " values (?, ?, ?, ?, ?, ?, 0, ?, ?)",
                session.id(),
                task.project(),
                task.id(),
                session.memberId(),
                session.agentId(),
                clientInfo == null ? null : Json.text(clientInfo),
                tx.now(),
                tx.now());
        return session;
    }

    /** Notes that the agent is alive and, if a hash is given, which context it is working from. */
    static void touch(Tx tx, Session session, @Nullable String contextHash) {
        tx.update(
                "update sessions set last_active = ?, context_hash = ? where id = ?",
                tx.now(),
                contextHash == null ? session.contextHash() : contextHash,
                session.id());
    }
}
