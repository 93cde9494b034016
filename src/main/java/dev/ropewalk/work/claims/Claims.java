package dev.ropewalk.work.claims;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskReply;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Sessions and claims, a step at a time. */
public final class Claims {
    public record Start(
            @Arg(value = TaskIds.DOC, orNumber = true) String task,
            @Arg(Session.CLIENT_DOC) @Nullable ObjectNode clientInfo) {}

    public record SessionRef(String sessionId) {}

    public record Acquire(
            String sessionId,

            @Arg(value = Leases.DOC, min = 1, max = Leases.LONGEST) @Nullable
            Integer leaseSeconds) {}

    public record Renew(
            String sessionId,
            @Arg(Held.FENCE_DOC) long fence,

            @Arg(value = Leases.DOC, min = 1, max = Leases.LONGEST) @Nullable
            Integer leaseSeconds) {}

    public record Release(
            String sessionId, @Arg(Held.FENCE_DOC) long fence) {}

    public record Leased(long fence, Instant expiresAt) {}

    public record Ended(String sessionId, TaskSummary task) {}

    @Op(
            name = "session.start",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Opens a session on a task without claiming it.")
    public SessionRef start(Tx tx, Caller caller, Start request) {
        Task task = Tasks.named(tx, caller, request.task());
        Obstacles.closed(task);
        var opened = new SessionRef(
                Sessions.open(tx, caller, task, request.clientInfo()).id());
        Events.add(tx, caller, task.id(), "session.started", opened);
        return opened;
    }

    @Op(
            name = "claim.acquire",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Claims the session's task under a new fence.")
    public Leased acquire(Tx tx, Caller caller, Acquire request) {
        Held held = Held.own(tx, caller, request.sessionId());
        Taking.requireClaimable(tx, caller, held);
        Task task = Leases.grant(tx, caller, held.session(), held.task(), request.leaseSeconds());
        return new Leased(task.fence(), requireNonNull(task.lease()).expiresAt());
    }

    @Op(
            name = "claim.renew",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            hint = "before expires_at",
            doc = "Makes a live lease last that long from now. One that has run out must be taken again.")
    public Leased renew(Tx tx, Caller caller, Renew request) {
        Held held = Held.under(tx, caller, request.sessionId(), request.fence());
        Sessions.touch(tx, held.session(), null);
        return new Leased(request.fence(), Leases.extend(tx, held.task(), request.leaseSeconds()));
    }

    @Op(
            name = "claim.release",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Gives the task back. The session stays, and can be resumed.")
    public Leased release(Tx tx, Caller caller, Release request) {
        Held held = Held.under(tx, caller, request.sessionId(), request.fence(), task -> Obstacles.execution(tx, task));
        Sessions.touch(tx, held.session(), null);
        Leases.release(tx, caller, held.task());
        return new Leased(request.fence(), tx.now());
    }

    @Op(
            name = "session.end",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Ends the session and releases its claim. Refused while its execution is running or unknown.")
    public Ended end(Tx tx, Caller caller, SessionRef request) {
        Held held = Held.own(tx, caller, request.sessionId());
        Task task = held.task();
        if (held.session().fence() == task.fence()) {
            Obstacles.execution(tx, task);
        }
        if (task.isHeldBy(request.sessionId())) {
            Leases.release(tx, caller, task);
        }
        if (tx.update(
                        "update sessions set ended_at = ? where id = ? and ended_at is null",
                        tx.now(),
                        request.sessionId())
                > 0) {
            Events.add(tx, caller, task.id(), "session.ended", request);
        }
        return new Ended(request.sessionId(), TaskReply.of(tx, task).task());
    }
}
