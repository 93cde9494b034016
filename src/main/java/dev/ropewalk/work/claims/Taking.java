package dev.ropewalk.work.claims;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.find.Offers;
import dev.ropewalk.work.find.Search;
import dev.ropewalk.work.read.Briefing;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Starts and resumes work on a task. */
public final class Taking {
    public record Take(
            @Arg(value = "The task to take; otherwise the first eligible one.", orNumber = true) @Nullable
            String task,

            @Arg(value = "Words that the task must have.", max = Search.LONGEST) @Nullable
            String query,

            @Nullable String workstream,

            @Arg(value = Leases.DOC, hint = "Default 1800, max 3600", min = 1, max = Leases.LONGEST) @Nullable
            Integer leaseSeconds,

            @Arg(Session.CLIENT_DOC) @Nullable ObjectNode clientInfo) {}

    public record Resume(
            String sessionId,

            @Arg("Takes the claim from another terminal that holds it now.") @Nullable
            Boolean takeover,

            @Arg(value = Leases.DOC, min = 1, max = Leases.LONGEST) @Nullable
            Integer leaseSeconds) {}

    public record Taken(
            String sessionId,
            long fence,
            Instant expiresAt,
            @Arg("A name for the git branch to work on.") String branch,

            @Arg("The execution that goes on running after a takeover.") @Nullable
            String executionId,

            @JsonUnwrapped Briefing briefing) {}

    @Op(
            name = "work.take",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            hint = "claims it or the next one; returns contract, session_id, fence, context_hash",
            doc = "Picks a task, opens a session and claims it, and returns all that `work.prepare` does.")
    public Taken take(Tx tx, Caller caller, Take request) {
        Task task;
        if (request.task() != null) {
            task = Tasks.named(tx, caller, request.task());
            Obstacles.toClaiming(tx, caller, task);
        } else {
            Offers offers = Offers.to(tx, caller, request.workstream(), request.query());
            task = Tasks.about(
                    caller,
                    offers.first(tx, 1).stream()
                            .findFirst()
                            .map(offer -> Tasks.load(tx, offer.id()))
                            .orElseThrow(() -> Problem.conflict(
                                    "no_eligible_work",
                                    offers.whyNone(tx),
                                    "Wait for some with `work.next` and wait_seconds.")));
        }
        Session session = Sessions.open(tx, caller, task, request.clientInfo());
        return taken(tx, caller, Leases.grant(tx, caller, session, task, request.leaseSeconds()));
    }

    @Op(
            name = "session.resume",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            hint = "as work.take, new fence",
            doc = "Claims your session's task again under a new fence, and answers as `work.take` does.")
    public Taken resume(Tx tx, Caller caller, Resume request) {
        Held held = Held.own(tx, caller, request.sessionId());
        if (!Boolean.TRUE.equals(request.takeover()) || !held.task().isHeldBy(request.sessionId())) {
            requireClaimable(tx, caller, held);
        }
        return taken(tx, caller, Leases.grant(tx, caller, held.session(), held.task(), request.leaseSeconds()));
    }

    public static String branch(Task task) {
        return "ropewalk/" + task.name();
    }

    static void requireClaimable(Tx tx, Caller caller, Held held) {
        Task task = held.task();
        if (task.isHeldBy(held.session().id())) {
            throw Problem.conflict(
                            "session_live",
                            "This session holds " + task.name() + " now, perhaps in another terminal.",
                            "If that terminal has stopped, call `session.resume` with takeover: true.")
                    .with("last_active", held.session().lastActive());
        }
        Obstacles.toClaiming(tx, caller, task);
        if (held.session().endedAt() != null) {
            throw Problem.conflict(
                    "session_ended", "That session has ended.", "Call `work.take` with task " + task.name() + ".");
        }
    }

    private static Taken taken(Tx tx, Caller caller, Task task) {
        Task.Lease lease = requireNonNull(task.lease());
        return new Taken(
                lease.sessionId(),
                task.fence(),
                lease.expiresAt(),
                branch(task),
                task.executionId(),
                Briefing.forHolder(tx, caller, task));
    }
}
