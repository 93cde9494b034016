package dev.ropewalk.work.claims;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import java.util.function.Consumer;

/** The caller's own session, with its task. Every write under a claim begins here. */
public record Held(Session session, Task task) {
    public static final String FENCE_DOC = "The `fence` of your claim.";

    public static Held own(Tx tx, Caller caller, String sessionId) {
        Session session = Sessions.find(tx, sessionId).orElseThrow(() -> Sessions.missing(sessionId));
        Task task = Tasks.owning(tx, caller, session.taskId(), () -> Sessions.missing(sessionId));
        if (!session.agentId().equals(caller.agentId())) {
            throw Problem.forbidden(
                    "That session belongs to another credential.",
                    "Use your own session_id, or take the task once it is free.");
        }
        return new Held(session, task);
    }

    /** The session, if it holds a live claim under that fence. */
    public static Held under(Tx tx, Caller caller, String sessionId, long fence) {
        return under(tx, caller, sessionId, fence, _ -> {});
    }

    /**
     * The same, with refusals that rank above a stale fence. They are skipped once another session has had the task,
     * since they would then be about that session's work.
     */
    public static Held under(Tx tx, Caller caller, String sessionId, long fence, Consumer<Task> preconditions) {
        Held held = own(tx, caller, sessionId);
        Task task = held.task();
        boolean latest = held.session().fence() == task.fence();
        if (task.status().isClosed() || (latest && task.status() == Status.IN_REVIEW)) {
            throw Tasks.closed(task);
        }
        if (latest) {
            preconditions.accept(task);
        }
        if (!latest || fence != task.fence() || fence == 0) {
            throw Problem.conflict(
                    "stale_fence",
                    "Fence " + fence + " is not this session's current claim on " + task.name() + ".",
                    "Stop working on it: it may be another's now. `work.observe` shows who has it.");
        }
        if (!task.isHeldBy(sessionId)) {
            throw Problem.conflict(
                    "lease_expired",
                    "Your lease on " + task.name() + " has ended.",
                    held.session().endedAt() == null
                            ? "Call `session.resume` for a new fence before you go on."
                            : "The session has ended too; take the task again with `work.take`.");
        }
        return held;
    }
}
