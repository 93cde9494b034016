package dev.ropewalk.work.claims;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.ContextHash;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Evidence;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.RepoPaths;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Authorizes executions and takes their outcomes. */
public final class Executing {
    public record Prepare(
            String sessionId,
            @Arg(Held.FENCE_DOC) long fence,
            @Arg(ContextHash.DOC) String contextHash,

            @Arg(value = "More paths for the claim to hold.", max = 500, items = 200) @Nullable
            List<String> paths) {}

    public record Prepared(String executionId) {}

    public record Start(
            String sessionId,
            @Arg(Held.FENCE_DOC) long fence,

            @Arg("One from `execution.prepare`; otherwise give `context_hash`.") @Nullable
            String executionId,

            @Arg(ContextHash.DOC) @Nullable String contextHash) {}

    public record Started(
            String executionId,
            @Arg("True once; false in a replay.") boolean executionAuthorized) {}

    public record Report(
            String sessionId,
            @Arg(Held.FENCE_DOC) long fence,
            @Arg("From `execution.start`.") String executionId,
            Execution.Outcome outcome,
            @Arg(max = 8_000) @Nullable String summary,
            @Arg(items = Evidence.MOST) @Nullable List<Evidence> evidence) {}

    public record Reconcile(
            String executionId,
            Execution.Outcome outcome,
            @Arg(value = "What you found.", max = 8_000) String note) {}

    public record Finished(String executionId, Execution.Outcome outcome) {}

    private record Outcome(
            String executionId,
            Execution.Outcome outcome,
            @Nullable String summary,
            @Nullable List<Evidence> evidence) {}

    @Op(
            name = "execution.prepare",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Declares an execution without authorizing it.")
    public Prepared prepare(Tx tx, Caller caller, Prepare request) {
        List<String> paths = RepoPaths.normalized(requireNonNullElse(request.paths(), List.of()));
        Held held = Held.under(tx, caller, request.sessionId(), request.fence(), task -> {
            Obstacles.toProceeding(tx, caller, task);
            new ClaimedPaths(tx, task.project()).requireFree(caller, task, paths);
        });
        ContextHash.require(tx, held.task(), request.contextHash());
        ClaimedPaths.hold(tx, held.task(), paths);
        Sessions.touch(tx, held.session(), request.contextHash());
        var prepared = new Prepared(Executions.prepare(tx, held, request.contextHash(), paths));
        Events.add(tx, caller, held.task().id(), "execution.prepared", prepared);
        return prepared;
    }

    @Op(
            name = "execution.start",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            hint = "pass context_hash; edit only if execution_authorized",
            doc = "Authorizes one execution, if the claim is live and the context is the one that you read.")
    public Started start(Tx tx, Caller caller, Start request) {
        if (request.executionId() == null && request.contextHash() == null) {
            throw Problem.invalidField(
                    "context_hash", "is required without `execution_id`", "Pass the one from `work.take`.");
        }
        Held held = Held.under(
                tx, caller, request.sessionId(), request.fence(), task -> Obstacles.toProceeding(tx, caller, task));
        String id = request.executionId();
        String read = id == null
                ? requireNonNull(request.contextHash())
                : current(tx, held, id).contextHash();
        ContextHash.require(tx, held.task(), read);
        if (id == null) {
            id = Executions.prepare(tx, held, read, List.of());
        }
        tx.update("update executions set state = 'running', started_at = ? where id = ?", tx.now(), id);
        Sessions.touch(tx, held.session(), read);
        Events.add(tx, caller, held.task().id(), "execution.started", new Prepared(id));
        return new Started(id, true);
    }

    @Op(
            name = "execution.report",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Ends an execution with its outcome. Its evidence goes into the session's delivery.")
    public Finished report(Tx tx, Caller caller, Report request) {
        Held held = Held.under(tx, caller, request.sessionId(), request.fence(), Obstacles::unknownExecution);
        Execution execution = current(tx, held, request.executionId());
        if (!execution.isRunning() && request.outcome() != Execution.Outcome.CANCELLED) {
            throw Problem.conflict(
                    "execution_not_started",
                    "That execution was never started.",
                    "Call `execution.start`, or report it as cancelled.");
        }
        Executions.finish(
                tx, execution, request.outcome(), request.summary(), requireNonNullElse(request.evidence(), List.of()));
        Sessions.touch(tx, held.session(), null);
        Events.add(
                tx,
                caller,
                held.task().id(),
                "execution.reported",
                new Outcome(execution.id(), request.outcome(), request.summary(), request.evidence()));
        return new Finished(execution.id(), request.outcome());
    }

    @Op(
            name = "execution.reconcile",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.WORK_PLAN},
            tool = Tools.COMMAND_TOOL,
            hint = "settles an unknown one",
            doc = "Says what an unknown execution did, which frees its task. For its own member, or with `work:plan`.")
    public Finished reconcile(Tx tx, Caller caller, Reconcile request) {
        String id = request.executionId();
        Execution execution = Executions.find(tx, id).orElseThrow(() -> Executions.missing(id));
        Task task = Tasks.owning(tx, caller, execution.taskId(), () -> Executions.missing(id));
        if (!execution.memberId().equals(caller.memberId())) {
            caller.require(Scope.WORK_PLAN, "reconcile another member's execution");
        }
        if (execution.state() != Execution.State.UNKNOWN) {
            throw Problem.conflict(
                            execution.isRunning() ? "execution_running" : "execution_ended",
                            "That execution is not unknown, so there is nothing to reconcile.",
                            "Its holder ends a running one with `execution.report`.")
                    .with("state", execution.state());
        }
        Executions.finish(tx, execution, request.outcome(), request.note(), List.of());
        Readiness.refresh(tx, task.id());
        Events.add(
                tx,
                caller,
                task.id(),
                "execution.reconciled",
                new Outcome(id, request.outcome(), request.note(), null));
        return new Finished(id, request.outcome());
    }

    private static Execution current(Tx tx, Held held, String id) {
        Execution execution = Executions.find(tx, id)
                .filter(found -> found.sessionId().equals(held.session().id()))
                .orElseThrow(() -> Executions.missing(id));
        if (!id.equals(held.task().executionId())) {
            throw Problem.conflict(
                            "execution_ended",
                            "That execution has ended.",
                            "Begin another with `execution.start` and context_hash.")
                    .with("state", execution.state());
        }
        return execution;
    }
}
