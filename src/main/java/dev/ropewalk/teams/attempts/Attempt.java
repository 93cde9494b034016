package dev.ropewalk.teams.attempts;

import dev.ropewalk.core.Arg;
import dev.ropewalk.store.Row;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One job that a runner was given. */
public record Attempt(
        String id,
        long project,
        @Nullable String launchId,
        Kind kind,
        State state,
        String memberId,
        @Nullable String teammate,
        boolean leads,
        @Nullable String runtime,
        String runnerId,
        @Nullable Long taskId,
        @Nullable String head,
        @Nullable String request,
        @Nullable String credentialId,
        long afterSeq,
        @Nullable Outcome outcome,
        @Nullable String note,
        Usage usage,
        Instant startedAt,
        Instant deadline,
        @Nullable Instant endedAt) {

    /** All but {@code CHECK}, in which a runner pushes, verifies and merges a delivery, are an agent's process. */
    public enum Kind {
        WORK,
        PLAN,
        REVIEW,
        MANAGE,
        CHECK
    }

    /** One is lost when its lease has ended and its runner has not yet said that its process has. */
    public enum State {
        QUEUED,
        RUNNING,
        LOST,
        ENDED
    }

    public enum Outcome {
        DELIVERED,
        DONE,
        /** A check or a reviewer sent the delivery back. */
        RETURNED,
        WAITING,
        FAILED,
        SETUP_FAILED,
        STALLED,
        TIMED_OUT,
        STOPPED,
        INTERRUPTED,
        QUOTA,
        LOST;

        /** Whether it did what it was started for. */
        public boolean isComplete() {
            return this == DELIVERED || this == DONE || this == RETURNED || this == WAITING;
        }

        /** Whether it uses up one of its task's attempts. What was no fault of the work does not. */
        boolean counts() {
            return this == DELIVERED || this == FAILED || this == SETUP_FAILED || this == STALLED || this == TIMED_OUT;
        }
    }

    /** As its host reported it; what it did not report is absent. */
    public record Usage(
            @Arg(max = 1_000_000_000_000L) @Nullable Long inputTokens,
            @Arg(max = 1_000_000_000_000L) @Nullable Long outputTokens,
            @Nullable Double costUsd) {}

    public static Attempt read(Row row) throws SQLException {
        Long cost = row.numberOrNull("cost_micros");
        return new Attempt(
                row.text("id"),
                row.number("project_id"),
                row.textOrNull("launch_id"),
                row.word("kind", Kind.class),
                row.word("state", State.class),
                row.text("member_id"),
                row.textOrNull("teammate"),
                row.flag("leads"),
                row.textOrNull("runtime"),
                row.text("runner_id"),
                row.numberOrNull("task_id"),
                row.textOrNull("head"),
                row.textOrNull("request"),
                row.textOrNull("credential_id"),
                row.number("after_seq"),
                row.textOrNull("outcome") == null ? null : row.word("outcome", Outcome.class),
                row.textOrNull("note"),
                new Usage(
                        row.numberOrNull("input_tokens"),
                        row.numberOrNull("output_tokens"),
                        cost == null ? null : cost / 1e6),
                row.time("started_at"),
                row.time("deadline"),
                row.timeOrNull("ended_at"));
    }
}
