package dev.ropewalk.work.overview;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.Counts;
import dev.ropewalk.work.Settings;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.claims.Checkpoints;
import dev.ropewalk.work.claims.Execution;
import dev.ropewalk.work.claims.Executions;
import dev.ropewalk.work.claims.Session;
import dev.ropewalk.work.claims.Sessions;
import dev.ropewalk.work.review.Deliveries;
import dev.ropewalk.work.review.Delivery;
import dev.ropewalk.work.review.Policy;
import dev.ropewalk.work.review.ReviewView;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What needs a person, and what the agents are doing. */
public final class Attention {
    private static final int SHOWN = 30;
    private static final int CLAIMS_SHOWN = 100;

    /** A delivery in review, and why the caller's approval would not count, if it would not. */
    public record Review(
            TaskSummary task,
            ReviewView review,
            boolean wantsApproval,
            @Nullable String objection) {
        static Review of(Tx tx, Caller caller, Delivery delivery) {
            Task task = Tasks.load(tx, delivery.taskId());
            Policy policy = Policy.of(tx, task, delivery);
            return new Review(
                    TaskSummary.of(task),
                    ReviewView.of(tx, policy),
                    policy.wantsApproval(),
                    policy.objectionTo(tx, Delivery.Decider.of(caller)).orElse(null));
        }
    }

    public record Question(
            String task, String title, String waitId, String question, String memberId, String member, Instant at) {}

    public record Unknown(
            String task, String title, String executionId, String memberId, String member, Instant startedAt) {}

    public record Working(
            String task,
            String title,
            String member,
            @Nullable String client,
            boolean executing,
            boolean waiting,
            Instant lastActive,
            Instant expiresAt,
            Checkpoints.@Nullable Checkpoint checkpoint) {}

    public record Overview(
            List<Review> reviews,
            List<Question> questions,
            List<Unknown> unknown,
            List<Working> working,

            @Arg("Whether a list holds only its oldest; the rest follow as those are settled.")
            boolean more,

            Map<Status, Long> counts) {}

    public record ReviewRef(String reviewId) {}

    @Op(
            name = "work.attention",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc = "Deliveries to decide, open questions, unknown executions, and the live claims with their progress.")
    public Overview attention(Tx tx, Caller caller, Nothing request) {
        List<Review> reviews = reviews(tx, caller);
        Where asked = visible(
                caller, "w.project_id = ? and w.closed_at is null and t.id = w.task_id and w.id not like 'hold%'");
        List<Question> questions = tx.list(
                "select t.id, t.title, w.id as wait_id, w.question, w.member_id, w.opened_at,"
                        + " (select name from members where id = w.member_id) as member from waits w cross join tasks t where "
                        + asked.sql() + " order by w.opened_at limit ?",
                row -> new Question(
                        TaskIds.name(row.number("id")),
                        row.text("title"),
                        row.text("wait_id"),
                        row.text("question"),
                        row.text("member_id"),
                        row.text("member"),
                        row.time("opened_at")),
                asked.parameters(SHOWN));
        Where lost = visible(caller, "e.project_id = ? and e.state = 'unknown' and t.id = e.task_id");
        List<Unknown> unknown = tx.list(
                "select t.id, t.title, e.id as execution_id, e.member_id, e.started_at,"
                        + " (select name from members where id = e.member_id) as member from executions e cross join tasks t where "
                        + lost.sql() + " order by e.id limit ?",
                row -> new Unknown(
                        TaskIds.name(row.number("id")),
                        row.text("title"),
                        row.text("execution_id"),
                        row.text("member_id"),
                        row.text("member"),
                        row.time("started_at")),
                lost.parameters(SHOWN));
        Where claimed = visible(caller, "t.project_id = ? and t.status = 'claimed'");
        List<Working> working = tx
                .list(
                        "select " + Task.COLUMNS + " from tasks t where " + claimed.sql() + " order by t.id limit ?",
                        Task::read,
                        claimed.parameters(CLAIMS_SHOWN))
                .stream()
                .map(task -> working(tx, task))
                .toList();
        boolean more = Stream.of(reviews, questions, unknown).anyMatch(list -> list.size() == SHOWN);
        return new Overview(
                reviews,
                questions,
                unknown,
                working,
                more,
                Counts.byStatus(tx, caller.projectId(), caller.workstreams(), null));
    }

    @Op(
            name = "review.get",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc = "One delivery and its review, and whether your approval would count.")
    public Review review(Tx tx, Caller caller, ReviewRef request) {
        return Review.of(tx, caller, Deliveries.named(tx, caller, request.reviewId()));
    }

    /** Those that wait for a decision, and not only for a check; first those that the caller could approve. */
    private static List<Review> reviews(Tx tx, Caller caller) {
        Settings settings = Settings.of(tx, caller.projectId());
        Map<String, Delivery> found = new LinkedHashMap<>();
        for (boolean approvable : List.of(true, false)) {
            Where where = visible(caller, "d.project_id = ? and d.state = 'in_review' and t.id = d.task_id");
            if (settings.autoFinalize()) {
                where.and(
                        settings.acceptance() == Settings.Policy.CHECKS
                                ? "d.verdict is null and d.head is null"
                                : "d.verdict is null");
            }
            if (approvable) {
                Policy.narrowToApprovable(tx, caller, where);
            }
            tx.list(
                            "select d.* from deliveries d cross join tasks t where " + where.sql()
                                    + " order by d.id limit ?",
                            Delivery::read,
                            where.parameters(SHOWN))
                    .forEach(delivery -> found.putIfAbsent(delivery.id(), delivery));
        }
        return found.values().stream()
                .limit(SHOWN)
                .map(delivery -> Review.of(tx, caller, delivery))
                .toList();
    }

    private static Working working(Tx tx, Task task) {
        Task.Lease lease = requireNonNull(task.lease());
        Session session = Sessions.find(tx, lease.sessionId()).orElseThrow();
        return new Working(
                task.name(),
                task.title(),
                lease.holder(),
                session.clientInfo() == null
                        ? null
                        : session.clientInfo().path("name").stringValue(null),
                Executions.active(tx, task).filter(Execution::isRunning).isPresent(),
                task.isBlockedBy(Blocker.WAIT),
                session.lastActive(),
                lease.expiresAt(),
                Checkpoints.latest(tx, task).orElse(null));
    }

    private static Where visible(Caller caller, String condition) {
        return new Where(condition, caller.projectId()).andAmong("t.workstream", caller.workstreams());
    }
}
