package dev.ropewalk.code.handlers;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Room;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.sandbox.Outcome;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record of handlers' runs. Standard error may hold personal data, so only {@code logs:read} sees it. */
public final class Logs {
    public static final Retention RETENTION = new Retention("handler_logs", "id", "started_at", Duration.ofDays(30));

    private static final int KEPT_IN_A_PROJECT = 2_000;
    private static final int KEPT_BYTES = 256 << 10;
    private static final String COLUMNS =
            "seq, id, handler, commit_id, member, status, exit_code, http_status, started_at, duration_ms";

    /** How a run ended. */
    public enum Status {
        OK,
        @JsonAlias("error")
        FAILED,
        @JsonAlias("timeout")
        TIMED_OUT,
        KILLED
    }

    /** One run, without its text. */
    public record Summary(
            String logId,
            String handler,
            Status status,
            int exitCode,
            @Nullable Long httpStatus,
            String commit,
            String member,
            Instant startedAt,
            long durationMs) {}

    /** The arguments of {@code logs_list}. */
    public record Filter(
            @Arg(value = "Only this handler, named as for running it.", max = 2_000) @Nullable
            String handler,

            @Arg("Only runs that ended so. `killed` is for too much memory or output.") @Nullable
            Status status,

            @Arg(value = Page.LIMIT_DOC, min = 1, max = Limits.LARGEST_PAGE) @Nullable
            Integer limit,

            @Arg(Page.CURSOR_DOC) @Nullable String cursor) {}

    /** Runs, newest first. */
    public record Runs(List<Summary> logs, @Nullable String nextCursor) {}

    /** The arguments of {@code logs_get}. */
    public record Get(
            String logId,

            @Arg("The `next_offset` of the part before.") @Nullable
            Integer offset) {}

    /** One run, with a part of its standard error. */
    public record Log(
            @JsonUnwrapped Summary run,
            String stderr,
            @Nullable Integer nextOffset) {}

    @Op(
            name = "logs_list",
            kind = QUERY,
            scope = Scope.LOGS_READ,
            tool = "logs_list",
            doc = "Lists handlers' runs, newest first. A project's last 2,000 are kept, for 30 days.",
            hint = "List handler runs, newest first.")
    public Runs list(Tx tx, Caller caller, Filter filter) {
        String name = Revision.normalize(filter.handler()).replaceAll("[!%_]", "!$0");
        Where where = new Where(
                        "project_id = ? and seq < ?",
                        caller.projectId(),
                        Page.position(filter.cursor(), Long.MAX_VALUE))
                .andIfGiven("status = ?", filter.status());
        if (filter.handler() != null) {
            Object[] names = Stream.of("", Handler.API + "/", Handler.EXECUTABLES + "/")
                    .flatMap(folder -> Stream.of(folder + name, folder + name + ".%"))
                    .toArray();
            where.and(
                    "(" + String.join(" or ", Collections.nCopies(names.length, "handler like ? escape '!'")) + ")",
                    names);
        }
        Page<Map.Entry<Long, Summary>> page = Page.of(
                tx.list(
                        "select " + COLUMNS + " from handler_logs where " + where.sql() + " order by seq desc limit ?",
                        row -> Map.entry(row.number("seq"), summary(row)),
                        where.parameters(Page.fetch(filter.limit()))),
                filter.limit(),
                Map.Entry::getKey);
        return new Runs(page.items().stream().map(Map.Entry::getValue).toList(), page.nextCursor());
    }

    @Op(
            name = "logs_get",
            kind = QUERY,
            scope = Scope.LOGS_READ,
            tool = "logs_get",
            doc = "Reads one run's standard error, timing and commit.",
            hint = "Read a run's stderr.")
    public Log get(Tx tx, Caller caller, Get request) {
        return tx.one(
                        "select " + COLUMNS + ", stderr from handler_logs where project_id = ? and id = ?",
                        row -> {
                            String all = new String(row.bytes("stderr"), UTF_8);
                            int from = Math.min(all.length(), requireNonNullElse(request.offset(), 0));
                            String part = Room.ofReply(false).takeStart(all.substring(from));
                            return new Log(
                                    summary(row),
                                    part,
                                    from + part.length() < all.length() ? from + part.length() : null);
                        },
                        caller.projectId(),
                        request.logId())
                .orElseThrow(() -> Problem.notFound("log", request.logId(), "`logs_list` shows those that are kept."));
    }

    /** Records a run, drops the project's oldest, and returns the log's id. */
    static String add(Tx tx, Caller caller, Launcher.Ran ran, @Nullable Integer httpStatus) {
        Outcome outcome = ran.outcome();
        Status status = switch (outcome.stopped()) {
            case null ->
                outcome.exitCode() == 0 && requireNonNullElse(httpStatus, 200) < 500 ? Status.OK : Status.FAILED;
            case TIME -> Status.TIMED_OUT;
            case MEMORY, OUTPUT -> Status.KILLED;
        };
        long project = caller.projectId();
        long seq = tx.number("select max(seq) as n from handler_logs where project_id = ?", project) + 1;
        String id = Ids.next("log");
        tx.update(
                "insert into handler_logs (project_id, " + COLUMNS + ", stderr) values (" + Tx.marks(12) + ")",
                project,
                seq,
                id,
                ran.handler(),
                ran.commit(),
                caller.identity().memberName(),
                status,
                outcome.exitCode(),
                httpStatus,
                tx.now().minus(outcome.took()),
                outcome.took().toMillis(),
                shortened(ran.stderr().getBytes(UTF_8)));
        tx.update("delete from handler_logs where project_id = ? and seq <= ?", project, seq - KEPT_IN_A_PROJECT);
        return id;
    }

    /** The first error and the last words are what explain a run. */
    private static byte[] shortened(byte[] stderr) {
        if (stderr.length <= KEPT_BYTES) {
            return stderr;
        }
        var kept = new ByteArrayOutputStream();
        kept.write(stderr, 0, KEPT_BYTES / 2);
        kept.writeBytes(("\n[" + (stderr.length - KEPT_BYTES) + " bytes cut]\n").getBytes(UTF_8));
        kept.write(stderr, stderr.length - KEPT_BYTES / 2, KEPT_BYTES / 2);
        return kept.toByteArray();
    }

    private static Summary summary(Row row) throws SQLException {
        return new Summary(
                row.text("id"),
                row.text("handler"),
                row.word("status", Status.class),
                row.integer("exit_code"),
                row.numberOrNull("http_status"),
                row.text("commit_id"),
                row.text("member"),
                row.time("started_at"),
                row.number("duration_ms"));
    }
}
