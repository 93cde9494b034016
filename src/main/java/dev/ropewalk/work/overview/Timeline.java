package dev.ropewalk.work.overview;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Member;
import dev.ropewalk.access.Memberships;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Signals;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Topics;
import dev.ropewalk.work.read.History;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The ledger over time: newest first, and as it changes. */
public final class Timeline {
    public record Filter(
            @Arg(value = TaskIds.DOC, orNumber = true) @Nullable
            String task,

            @Arg(Member.DOC) @Nullable String member,
            @JsonUnwrapped Paging paging) {}

    public record Listed(
            List<Events.Event> events, @Nullable String nextCursor) {}

    public record Watch(
            @Arg("The `seq` that you have seen.") @Nullable Long after,
            @Arg(max = Limits.WAIT_SECONDS) @Nullable Integer waitSeconds) {}

    public record Latest(long seq) {}

    private final Signals signals;

    public Timeline(Signals signals) {
        this.signals = signals;
    }

    @Op(
            name = "work.timeline",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc = "The same events as `events.list`, newest first.")
    public Listed timeline(Tx tx, Caller caller, Filter filter) {
        Where where = History.visible(tx, caller, filter.task())
                .and("e.seq < ?", Page.position(filter.paging().cursor(), Long.MAX_VALUE))
                .andIfGiven(
                        "e.member_id = ?",
                        filter.member() == null
                                ? null
                                : Memberships.get(tx, caller.projectId(), filter.member())
                                        .id());
        Page<Events.Event> page = Page.of(
                tx.list(
                        "select " + Events.COLUMNS + " from events e where " + where.sql()
                                + " order by e.seq desc limit ?",
                        Events::read,
                        where.parameters(Page.fetch(filter.paging().limit()))),
                filter.paging().limit(),
                Events.Event::seq);
        return new Listed(page.items(), page.nextCursor());
    }

    @Op(
            name = "work.watch",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc =
                    "The latest event's `seq`. If that is `after`, it first waits for any change, a renewed lease included.")
    public Latest watch(Steps steps, Watch request) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(requireNonNullElse(request.waitSeconds(), 0));
        try (Signals.Watch watch =
                signals.watch(List.of(Topics.ledger(steps.caller().projectId())))) {
            Latest latest = latest(steps);
            return Objects.equals(request.after(), latest.seq())
                            && !watch.await(deadline).isEmpty()
                    ? latest(steps)
                    : latest;
        }
    }

    private static Latest latest(Steps steps) {
        return steps.read((tx, caller) -> new Latest(Events.last(tx, caller.projectId())));
    }
}
