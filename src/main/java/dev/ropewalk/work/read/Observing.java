package dev.ropewalk.work.read;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Memberships;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Evidence;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskRef;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.claims.Checkpoints;
import dev.ropewalk.work.claims.ClaimedPaths;
import dev.ropewalk.work.claims.Claims;
import dev.ropewalk.work.claims.Execution;
import dev.ropewalk.work.claims.Executions;
import dev.ropewalk.work.claims.Session;
import dev.ropewalk.work.claims.Sessions;
import dev.ropewalk.work.claims.Waits;
import dev.ropewalk.work.review.ReviewView;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads one task, session or execution. */
public final class Observing {
    public record Prepare(
            @Arg(value = TaskIds.DOC, orNumber = true) String task,

            @Arg(value = "The most bytes to return; 32,000 by default.", min = 1, max = Integer.MAX_VALUE) @Nullable
            Integer maxContextBytes) {}

    public record Claim(String holder, String holderId, String sessionId, long fence, Instant expiresAt) {
        static @Nullable Claim of(Task task) {
            Task.Lease lease = task.lease();
            return lease == null
                    ? null
                    : new Claim(lease.holder(), lease.holderId(), lease.sessionId(), task.fence(), lease.expiresAt());
        }
    }

    public record ClaimReply(
            @Arg("Absent when none is live.") @Nullable Claim claim) {}

    /** Four separate facts. */
    public record Facts(boolean implemented, boolean verified, boolean merged, boolean accepted) {}

    public record Observed(
            TaskSummary task,
            Facts facts,
            @Nullable Claim claim,
            @Nullable ExecutionView execution,
            Checkpoints.@Nullable Checkpoint checkpoint,
            @Nullable List<Waits.Wait> waits,
            @Nullable ReviewView review,
            Guidance guidance) {}

    public record SessionView(
            String id,
            String task,
            String member,
            String agentId,
            boolean live,
            long fence,
            @Nullable Instant expiresAt,
            @Nullable ObjectNode clientInfo,
            Instant startedAt,
            Instant lastActive,
            @Nullable Instant endedAt) {}

    public record SessionReply(SessionView session) {}

    public record ExecutionRef(String executionId) {}

    public record ExecutionView(
            String id,
            String task,
            String sessionId,
            Execution.State state,
            List<String> paths,
            @Nullable String summary,
            List<Evidence> evidence,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {
        static ExecutionView of(Execution it) {
            return new ExecutionView(
                    it.id(),
                    TaskIds.name(it.taskId()),
                    it.sessionId(),
                    it.state(),
                    it.paths(),
                    it.summary(),
                    it.evidence(),
                    it.startedAt(),
                    it.endedAt());
        }
    }

    public record ExecutionReply(ExecutionView execution) {}

    @Op(
            name = "work.prepare",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            hint = "contract, checkpoint, comments, review",
            doc =
                    "A task's contract and all else to read before working on it. A small budget drops comments and guidance, never the contract.")
    public Briefing prepare(Tx tx, Caller caller, Prepare request) {
        int bytes =
                Math.min(requireNonNullElse(request.maxContextBytes(), Limits.REPLY_BYTES), Limits.LARGEST_REPLY_BYTES);
        return Briefing.within(tx, caller, Tasks.named(tx, caller, request.task()), bytes);
    }

    @Op(
            name = "work.observe",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            hint = "progress only",
            doc = "A task's progress, without its contract.")
    public Observed observe(Tx tx, Caller caller, TaskRef request) {
        Task task = Tasks.named(tx, caller, request.task());
        Situation now = Situation.of(tx, caller, task);
        boolean accepted = task.status() == Status.ACCEPTED;
        return new Observed(
                TaskSummary.of(task, new ClaimedPaths(tx, task.project())),
                new Facts(accepted || task.status() == Status.IN_REVIEW, task.verified(), task.merged(), accepted),
                Claim.of(task),
                now.execution() == null ? null : ExecutionView.of(now.execution()),
                now.checkpoint(),
                now.waits().isEmpty() ? null : now.waits(),
                now.review() == null ? null : ReviewView.of(tx, now.review()),
                Guidance.of(tx, caller, now));
    }

    @Op(
            name = "claim.inspect",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            doc = "Who holds a task, and until when.")
    public ClaimReply claim(Tx tx, Caller caller, TaskRef request) {
        return new ClaimReply(Claim.of(Tasks.named(tx, caller, request.task())));
    }

    @Op(name = "session.inspect", kind = QUERY, scope = Scope.WORK_READ, tool = Tools.QUERY_TOOL, doc = "One session.")
    public SessionReply session(Tx tx, Caller caller, Claims.SessionRef request) {
        String id = request.sessionId();
        Session session = Sessions.find(tx, id).orElseThrow(() -> Sessions.missing(id));
        Task task = Tasks.owning(tx, caller, session.taskId(), () -> Sessions.missing(id));
        boolean live = task.isHeldBy(id);
        return new SessionReply(new SessionView(
                id,
                task.name(),
                Memberships.nameOf(tx, session.memberId()),
                session.agentId(),
                live,
                session.fence(),
                live ? requireNonNull(task.lease()).expiresAt() : null,
                session.clientInfo(),
                session.startedAt(),
                session.lastActive(),
                session.endedAt()));
    }

    @Op(
            name = "execution.inspect",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            doc = "One execution.")
    public ExecutionReply execution(Tx tx, Caller caller, ExecutionRef request) {
        String id = request.executionId();
        Execution execution = Executions.find(tx, id).orElseThrow(() -> Executions.missing(id));
        var _ = Tasks.owning(tx, caller, execution.taskId(), () -> Executions.missing(id));
        return new ExecutionReply(ExecutionView.of(execution));
    }
}
