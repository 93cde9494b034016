package dev.ropewalk.work.review;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** How much work is accepted each day, and how long it waited for that. */
public final class Throughput {
    private static final int DAYS = 14;
    private static final long DAY = Duration.ofDays(1).toMillis();

    public record Day(
            Instant start,
            long accepted,

            @Arg("From delivery to acceptance; absent if none was accepted.") @Nullable
            Double meanReviewMinutes) {}

    public record Days(List<Day> days) {}

    static void count(Tx tx, Task task, Delivery accepted) {
        tx.update(
                "insert into acceptance_counts (project_id, day, workstream, n, review_millis) values (?, ?, ?, 1, ?)"
                        + " on conflict (project_id, day, workstream) do update set n = acceptance_counts.n + 1,"
                        + " review_millis = acceptance_counts.review_millis + excluded.review_millis",
                task.project(),
                tx.now().toEpochMilli() / DAY,
                requireNonNullElse(task.workstream(), ""),
                Duration.between(accepted.createdAt(), tx.now()).toMillis());
    }

    @Op(
            name = "work.throughput",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc =
                    "For each of the last 14 days in UTC, how many deliveries were accepted and how long they were in review.")
    public Days throughput(Tx tx, Caller caller, Nothing request) {
        long first = tx.now().toEpochMilli() / DAY - DAYS + 1;
        Where where = new Where("project_id = ? and day >= ?", caller.projectId(), first)
                .andAmong("workstream", caller.workstreams());
        List<Day> counted = tx.list(
                "select day, sum(n) as n, sum(review_millis) as millis from acceptance_counts where " + where.sql()
                        + " group by day",
                row -> new Day(
                        Instant.ofEpochMilli(row.number("day") * DAY),
                        row.number("n"),
                        row.decimal("millis") / row.number("n") / 60_000),
                where.parameters());
        return new Days(LongStream.range(first, first + DAYS)
                .mapToObj(day -> Instant.ofEpochMilli(day * DAY))
                .map(start -> counted.stream()
                        .filter(day -> day.start().equals(start))
                        .findFirst()
                        .orElse(new Day(start, 0, null)))
                .toList());
    }
}
