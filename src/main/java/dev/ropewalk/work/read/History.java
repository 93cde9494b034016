package dev.ropewalk.work.read;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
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
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.Topics;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the ledger's events in order, and can wait for the next. */
public final class History {
    public record Follow(
            @Arg("Only events with a greater `seq`.") @Nullable
            Long after,

            @Arg(value = TaskIds.DOC, orNumber = true) @Nullable
            String task,

            @Arg(value = "How long to wait if there is none yet.", max = Limits.WAIT_SECONDS) @Nullable
            Integer waitSeconds,

            @JsonUnwrapped Paging paging) {}

    public record Listed(
            List<Events.Event> events,

            @Arg("The `after` with which to go on and miss nothing.")
            long lastSeq,

            @Nullable String nextCursor) {}

    private final Signals signals;

    public History(Signals signals) {
        this.signals = signals;
    }

    @Op(
            name = "events.list",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            hint = "history, with all comments",
            doc = "The permanent history, oldest first, with every checkpoint and comment.")
    public Listed list(Steps steps, Follow request) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(requireNonNullElse(request.waitSeconds(), 0));
        long start = Page.position(request.paging().cursor(), requireNonNullElse(request.after(), 0L));
        try (Signals.Watch watch =
                signals.watch(List.of(Topics.ledger(steps.caller().projectId())))) {
            Listed listed = steps.read((tx, caller) -> page(tx, caller, request, start));
            while (listed.events().isEmpty() && !watch.await(deadline).isEmpty()) {
                long seen = listed.lastSeq();
                listed = steps.read((tx, caller) -> page(tx, caller, request, seen));
            }
            return listed;
        }
    }

    /** The {@code events e} of one task, or all that the caller may see. */
    public static Where visible(Tx tx, Caller caller, @Nullable String task) {
        return task != null
                ? new Where("e.task_id = ?", Tasks.named(tx, caller, task).id())
                : new Where("e.project_id = ?", caller.projectId())
                        .andAmong("(select workstream from tasks where id = e.task_id)", caller.workstreams());
    }

    private static Listed page(Tx tx, Caller caller, Follow request, long after) {
        Where where = visible(tx, caller, request.task());
        List<Events.Event> fetched = tx.list(
                "select " + Events.COLUMNS + " from events e where "
                        + where.and("e.seq > ?", after).sql() + " order by e.seq limit ?",
                Events::read,
                where.parameters(Page.fetch(request.paging().limit())));
        Page<Events.Event> page = Page.of(fetched, request.paging().limit(), Events.Event::seq);
        long last = page.nextCursor() == null
                ? Math.max(after, Events.last(tx, caller.projectId()))
                : page.items().getLast().seq();
        return new Listed(page.items(), last, page.nextCursor());
    }
}
