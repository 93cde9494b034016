package dev.ropewalk.work.review;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Row;
import dev.ropewalk.work.Evidence;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Work that was handed in, and its one review.
 *
 * @param contextChanged whether the task had changed since its author last read it
 * @param reviewer the member who was asked by name
 * @param verdict an approval that stands, or why it was returned
 */
public record Delivery(
        String id,
        long taskId,
        String authorId,
        State state,
        String summary,
        @Nullable String head,
        @Nullable String pullRequest,
        List<Evidence> evidence,
        boolean contextChanged,
        @Nullable String mergeCommit,
        @Nullable String base,
        String reviewId,
        @Nullable String reviewer,
        @Nullable Verdict verdict,
        Instant createdAt) {
    public enum State {
        IN_REVIEW,
        ACCEPTED,
        RETURNED,
        WITHDRAWN,
        CANCELLED
    }

    public enum Decision {
        APPROVE,
        RETURN
    }

    /** Who decides, as far as the policy cares. */
    public record Decider(String memberId, boolean person, boolean inInspector) {
        public static Decider of(Caller caller) {
            return new Decider(caller.memberId(), caller.isPerson(), caller.isInInspector());
        }
    }

    /** A decision. One that a failed check made is by nobody. */
    public record Verdict(
            Decision decision,
            @Nullable Decider by,
            @Nullable String comment,
            Instant at) {}

    public static Delivery read(Row row) throws SQLException {
        return new Delivery(
                row.text("id"),
                row.number("task_id"),
                row.text("member_id"),
                row.word("state", State.class),
                row.text("summary"),
                row.textOrNull("head"),
                row.textOrNull("pull_request"),
                row.jsonList("evidence", Evidence.class),
                row.flag("context_changed"),
                row.textOrNull("merge_commit"),
                row.textOrNull("base"),
                row.text("review_id"),
                row.textOrNull("reviewer"),
                row.textOrNull("verdict") == null ? null : row.json("verdict", Verdict.class),
                row.time("created_at"));
    }

    public @Nullable Decider approver() {
        return verdict != null && verdict.decision() == Decision.APPROVE ? verdict.by() : null;
    }
}
