package dev.ropewalk.work;

import dev.ropewalk.store.Row;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task's row: all but its long texts.
 *
 * @param creator a member's id
 * @param head that of its delivery, while the delivery stands
 */
public record Task(
        long id,
        String title,
        Status status,
        int priority,
        @Nullable String workstream,
        @Nullable Long parent,
        List<String> labels,
        List<String> paths,
        long revision,
        String creator,
        String contractHash,
        String specsHash,
        int blocked,
        boolean clears,
        long fence,
        @Nullable Lease lease,
        @Nullable String executionId,
        @Nullable Long checkpointSeq,
        @Nullable String deliveryId,
        @Nullable String head,
        boolean verified,
        boolean merged,
        Instant createdAt,
        Instant movedAt) {

    /** A live claim. {@code holder} is a member's name. */
    public record Lease(String sessionId, String holderId, String holder, Instant expiresAt) {}

    /** The columns that {@link #read} needs, of {@code tasks t}. */
    public static final String COLUMNS = "t.*, (select name from members where id = t.holder) as holder_name";

    public static Task read(Row row) throws SQLException {
        String session = row.textOrNull("session_id");
        return new Task(
                row.number("id"),
                row.text("title"),
                row.word("status", Status.class),
                row.integer("priority"),
                row.textOrNull("workstream"),
                row.numberOrNull("parent"),
                row.jsonList("labels", String.class),
                row.jsonList("paths", String.class),
                row.number("revision"),
                row.text("creator"),
                row.text("contract_hash"),
                row.text("specs_hash"),
                row.integer("blocked"),
                row.flag("clears"),
                row.number("fence"),
                session == null
                        ? null
                        : new Lease(session, row.text("holder"), row.text("holder_name"), row.time("expires_at")),
                row.textOrNull("execution_id"),
                row.numberOrNull("checkpoint_seq"),
                row.textOrNull("delivery_id"),
                row.textOrNull("head"),
                row.flag("verified"),
                row.flag("merged"),
                row.time("created_at"),
                row.time("moved_at"));
    }

    public String name() {
        return TaskIds.name(id);
    }

    public long project() {
        return TaskIds.project(id);
    }

    public boolean isBlockedBy(Blocker blocker) {
        return blocker.isIn(blocked);
    }

    public boolean awaitsOtherTasks() {
        return isBlockedBy(Blocker.DEPENDENCIES)
                || isBlockedBy(Blocker.ANCESTOR_DEPENDENCIES)
                || isBlockedBy(Blocker.CHILDREN);
    }

    public boolean isHeldBy(String sessionId) {
        return lease != null && lease.sessionId().equals(sessionId);
    }
}
