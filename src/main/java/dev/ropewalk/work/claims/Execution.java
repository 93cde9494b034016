package dev.ropewalk.work.claims;

import dev.ropewalk.store.Row;
import dev.ropewalk.work.Evidence;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One authorized spell of effects on a task. */
public record Execution(
        String id,
        long taskId,
        String sessionId,
        String memberId,
        State state,
        String contextHash,
        List<String> paths,
        @Nullable String summary,
        List<Evidence> evidence,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt) {
    public enum State {
        PREPARED,
        RUNNING,
        UNKNOWN,
        SUCCEEDED,
        FAILED,
        INTERRUPTED,
        CANCELLED
    }

    /** The states in which it can end. */
    public enum Outcome {
        SUCCEEDED,
        FAILED,
        INTERRUPTED,
        CANCELLED
    }

    public boolean isRunning() {
        return state == State.RUNNING;
    }

    public static Execution read(Row row) throws SQLException {
        return new Execution(
                row.text("id"),
                row.number("task_id"),
                row.text("session_id"),
                row.text("member_id"),
                row.word("state", State.class),
                row.text("context_hash"),
                row.jsonList("paths", String.class),
                row.textOrNull("summary"),
                row.jsonList("evidence", Evidence.class),
                row.timeOrNull("started_at"),
                row.timeOrNull("ended_at"));
    }
}
