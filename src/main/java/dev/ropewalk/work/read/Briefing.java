package dev.ropewalk.work.read;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Memberships;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.ContextHash;
import dev.ropewalk.work.Dependency;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Settings;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskView;
import dev.ropewalk.work.claims.Checkpoints;
import dev.ropewalk.work.claims.Execution;
import dev.ropewalk.work.claims.Waits;
import dev.ropewalk.work.review.ReviewView;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** All that an agent must read before it works on a task, or reviews it. */
public record Briefing(
        TaskView task,
        List<Result> dependencies,

        @Arg("The project's checks, which a delivery must meet beside the task's own.") @Nullable
        List<Check> projectChecks,

        Checkpoints.@Nullable Checkpoint checkpoint,

        @Arg("The latest comments and answers, oldest first.")
        List<Remark> comments,

        @Arg("Present if there are earlier ones; it says how to read them.") @Nullable
        String earlierComments,

        @Arg("Questions that are still open.") @Nullable List<Waits.Wait> waits,

        @Arg("An execution whose effects are unknown.") @Nullable
        Recovery recovery,

        @Nullable ReviewView review,
        @Nullable String contextHash,

        @Arg("Present in place of a contract that does not fit the reply.") @Nullable
        Incomplete contextIncomplete,

        @Nullable Guidance guidance) {
    private static final int REMARKS = 20;
    /** Room for the claim's own fields, and a replay's. */
    private static final int HOLDERS_BYTES = Limits.REPLY_BYTES - 500;

    /** A dependency, and the commit to build on. */
    public record Result(
            String id,
            String title,
            Status status,
            @Nullable String head) {}

    /** A comment, or an answer with its question. */
    public record Remark(
            @Nullable String member,
            boolean person,
            Instant at,
            @Nullable String text,
            @Nullable String question,
            @Nullable String answer) {}

    public record Recovery(
            String executionId,
            Execution.State state,
            String sessionId,
            String member,
            @Nullable Instant startedAt) {}

    public record Incomplete(int requiredBytes, String next) {}

    /** Within that many bytes, or a refusal that gives the size needed. */
    static Briefing within(Tx tx, Caller caller, Task task, int bytes) {
        Briefing fitted = whole(tx, caller, task).shrunkTo(bytes);
        int size = fitted.guidance() != null ? 0 : fitted.size();
        if (size > bytes) {
            throw Problem.conflict(
                            "context_incomplete",
                            "The contract of " + task.name() + " needs " + size + " bytes, and is never cut.",
                            askFor(size))
                    .with("required_bytes", size);
        }
        return fitted;
    }

    /** For one who has just claimed the task, and must learn that even if the contract is too long to send. */
    public static Briefing forHolder(Tx tx, Caller caller, Task task) {
        Briefing fitted = whole(tx, caller, task).shrunkTo(HOLDERS_BYTES);
        int size = fitted.guidance() != null ? 0 : fitted.size();
        return size <= HOLDERS_BYTES
                ? fitted
                : new Briefing(
                        fitted.task().outline(),
                        List.of(),
                        null,
                        null,
                        List.of(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        new Incomplete(size, askFor(size)),
                        null);
    }

    private static String askFor(int size) {
        return "Call work.prepare with max_context_bytes of at least " + size + ".";
    }

    private static Briefing whole(Tx tx, Caller caller, Task task) {
        Situation now = Situation.of(tx, caller, task);
        List<Dependency> dependencies = Dependency.of(tx, task.id());
        List<Check> checks = Settings.of(tx, task.project()).checks();
        List<Remark> remarks = remarks(tx, task);
        Execution execution = now.execution();
        Briefing whole = new Briefing(
                TaskView.of(tx, caller, task, dependencies, now.claimed()),
                dependencies.stream()
                        .filter(dependency -> caller.sees(dependency.workstream()))
                        .map(done -> new Result(
                                TaskIds.name(done.id()), Texts.cut(done.title(), 80), done.status(), done.head()))
                        .toList(),
                checks.isEmpty() ? null : checks,
                now.checkpoint(),
                remarks,
                null,
                now.waits().isEmpty() ? null : now.waits(),
                execution == null || execution.state() != Execution.State.UNKNOWN
                        ? null
                        : new Recovery(
                                execution.id(),
                                execution.state(),
                                execution.sessionId(),
                                Memberships.nameOf(tx, execution.memberId()),
                                execution.startedAt()),
                now.review() == null ? null : ReviewView.of(tx, now.review()),
                ContextHash.of(task, dependencies),
                null,
                Guidance.of(tx, caller, now));
        return remarks.size() > REMARKS ? whole.withoutOldestComment() : whole;
    }

    private static List<Remark> remarks(Tx tx, Task task) {
        return tx
                .list(
                        "select " + Events.COLUMNS + " from events e where e.task_id = ?"
                                + " and e.type in ('task.commented', 'wait.resolved') order by e.seq desc limit ?",
                        Events::read,
                        task.id(),
                        REMARKS + 1)
                .reversed()
                .stream()
                .map(event -> {
                    ObjectNode data = requireNonNull(event.data());
                    return new Remark(
                            event.member(),
                            event.person(),
                            event.at(),
                            data.path("text").stringValue(null),
                            data.path("question").stringValue(null),
                            data.path("answer").stringValue(null));
                })
                .toList();
    }

    /** Gives up older comments, then guidance, then the last comment. What is left may still be too large. */
    private Briefing shrunkTo(int bytes) {
        Briefing smaller = this;
        while (smaller.size() > bytes) {
            if (smaller.comments.size() > (smaller.guidance == null ? 0 : 1)) {
                smaller = smaller.withoutOldestComment();
            } else if (smaller.guidance != null) {
                smaller = smaller.with(smaller.comments, smaller.earlierComments, null);
            } else {
                break;
            }
        }
        return smaller;
    }

    private Briefing withoutOldestComment() {
        return with(comments.subList(1, comments.size()), "events.list with task " + task.id(), guidance);
    }

    private Briefing with(List<Remark> kept, @Nullable String earlier, @Nullable Guidance advice) {
        return new Briefing(
                task,
                dependencies,
                projectChecks,
                checkpoint,
                kept,
                earlier,
                waits,
                recovery,
                review,
                contextHash,
                null,
                advice);
    }

    private int size() {
        return Json.bytes(this).length;
    }
}
