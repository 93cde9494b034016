package dev.ropewalk.teams.attempts;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What attempts printed, in the parts in which their runners sent it. */
public final class Transcripts {
    public static final Retention RETENTION =
            new Retention("transcripts", "attempt_id, part", "at", Duration.ofDays(30));

    static final int MOST_PARTS = 100_000;
    private static final int PARTS_READ = 500;

    public record Append(
            String attemptId,

            @Arg(value = "Counts from 1. A part that is sent again is ignored.", min = 1, max = MOST_PARTS)
            int part,

            @Arg(max = Append.LONGEST_PART, mayBeEmpty = true)
            String text) {
        public static final int LONGEST_PART = 32_000;
    }

    public record Read(
            String attemptId,

            @Arg("The `last_part` of the reply before.") @Nullable
            Integer after) {}

    public record Transcript(
            AttemptView attempt,
            String text,
            int lastPart,
            @Arg("Whether there is more to read now.") boolean more) {}

    private record Piece(int part, String text) {}

    @Op(
            name = "attempt.log",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc = "For a runner: adds to an attempt's transcript.")
    public Nothing append(Tx tx, Caller caller, Append request) {
        tx.update(
                "insert into transcripts (attempt_id, part, text, at) values (?, ?, ?, ?) on conflict do nothing",
                Attempts.get(tx, caller.projectId(), request.attemptId()).id(),
                request.part(),
                request.text(),
                tx.now());
        return new Nothing();
    }

    @Op(
            name = "attempt.get",
            kind = QUERY,
            scope = Scope.LOGS_READ,
            doc = "An attempt and its transcript, which is kept for 30 days.")
    public Transcript get(Tx tx, Caller caller, Read request) {
        String id = request.attemptId();
        AttemptView attempt = AttemptView.of(tx, caller, Attempts.get(tx, caller.projectId(), id))
                .orElseThrow(() -> Attempts.missing(id));
        int after = requireNonNullElse(request.after(), 0);
        List<Piece> fetched = tx.list(
                "select part, text from transcripts where attempt_id = ? and part > ? order by part limit ?",
                row -> new Piece(row.integer("part"), row.text("text")),
                id,
                after,
                PARTS_READ);
        List<Piece> pieces = Page.fitting(fetched, Limits.LARGEST_REPLY_BYTES - Limits.REPLY_BYTES);
        return new Transcript(
                attempt,
                pieces.stream().map(Piece::text).collect(joining()),
                pieces.isEmpty() ? after : pieces.getLast().part(),
                pieces.size() < fetched.size() || pieces.size() == PARTS_READ);
    }
}
