package dev.ropewalk.work.claims;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.ContextHash;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tools;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Saves an agent's progress where the next agent will find it. */
public final class Checkpoints {
    public record Workspace(
            @Nullable String branch,
            @Arg(max = 1_000) @Nullable String folder,
            @Nullable String head) {}

    /** What an agent reports. Every reader of the task sees it. */
    public record Progress(
            @Arg(
                    value = "What is done. It is shared: keep raw logs and secrets out.",
                    hint = "Shared: no secrets or raw logs",
                    max = 8_000)
            String summary,

            @Arg(max = 2_000) String nextAction,
            @Arg(max = 500, items = 20) @Nullable List<String> openLoops,

            @Arg(value = "Such as `implementing`, `testing` or `blocked`. It only describes.", max = 100) @Nullable
            String phase,

            @Nullable Workspace workspace,

            @Arg(
                    value = "Tokens or cost as the host reports them, with their `source` and `scope`.",
                    hint = "Needs source and scope")
            @Nullable
            ObjectNode usage) {
        Progress withoutUsage() {
            return new Progress(summary, nextAction, openLoops, phase, workspace, null);
        }
    }

    public record Save(
            String sessionId,
            @Arg(Held.FENCE_DOC) long fence,
            @Arg(ContextHash.DOC) String contextHash,
            @JsonUnwrapped Progress progress,
            @Arg(Session.CLIENT_DOC) @Nullable ObjectNode clientInfo,

            @Arg(value = "Also renews the lease, for this long.", min = 1, max = Leases.LONGEST) @Nullable
            Integer renewSeconds) {}

    public record Saved(
            long seq,
            Instant expiresAt,

            @Arg("Whether the task changed since you read it.")
            boolean contextChanged,

            @Nullable List<String> changed,
            @Nullable String next) {}

    /** A saved checkpoint. */
    public record Checkpoint(
            @JsonUnwrapped Progress progress, @Nullable String member, Instant at, long seq) {}

    @Op(
            name = "session.checkpoint",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Saves progress. It is saved even if the task has changed, and the reply then says so.")
    public Saved save(Tx tx, Caller caller, Save request) {
        Held held = Held.under(tx, caller, request.sessionId(), request.fence());
        Task task = held.task();
        ObjectNode usage = request.progress().usage();
        boolean unsourced = usage != null
                && (usage.path("source").stringValue("").isBlank()
                        || usage.path("scope").stringValue("").isBlank());
        long seq = Events.add(
                tx,
                caller,
                task.id(),
                "session.checkpointed",
                unsourced ? request.progress().withoutUsage() : request.progress());
        tx.update("update tasks set checkpoint_seq = ? where id = ?", seq, task.id());
        Sessions.touch(tx, held.session(), request.contextHash());
        if (request.clientInfo() != null) {
            tx.update(
                    "update sessions set client_info = ? where id = ?",
                    Json.text(request.clientInfo()),
                    request.sessionId());
        }
        Instant expiresAt = request.renewSeconds() == null
                ? requireNonNull(task.lease()).expiresAt()
                : Leases.extend(tx, task, request.renewSeconds());
        List<String> changed = ContextHash.changes(request.contextHash(), ContextHash.of(tx, task));
        String next = (changed.isEmpty() ? "" : "The task has changed: read it again with work.prepare. ")
                + (unsourced ? "`usage` was not kept: it needs `source` and `scope`." : "");
        return new Saved(
                seq,
                expiresAt,
                !changed.isEmpty(),
                changed.isEmpty() ? null : changed,
                next.isEmpty() ? null : next.strip());
    }

    public static Optional<Checkpoint> latest(Tx tx, Task task) {
        return Optional.ofNullable(task.checkpointSeq())
                .map(seq -> Events.get(tx, task.project(), seq))
                .map(event -> new Checkpoint(
                        Json.MAPPER.treeToValue(event.data(), Progress.class),
                        event.member(),
                        event.at(),
                        event.seq()));
    }
}
