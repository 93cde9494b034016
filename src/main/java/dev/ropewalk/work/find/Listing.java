package dev.ropewalk.work.find;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Counts;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.Words;
import dev.ropewalk.work.claims.ClaimedPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists and searches tasks, oldest first. */
public final class Listing {
    private static final int EXACT_TOTAL = 1_000;

    public record Filter(
            @Nullable Status status,
            @Nullable String workstream,
            @Nullable String label,

            @Arg(value = "Only this task's children.", orNumber = true) @Nullable
            String parent,

            @JsonUnwrapped Paging paging) {}

    public record Query(
            @Arg(
                    value = "A task's id, or words in any script. Punctuation is never syntax.",
                    max = Search.LONGEST,
                    orNumber = true)
            String query,

            @JsonUnwrapped Filter filter) {}

    public record Listed(
            List<TaskSummary> tasks,
            long total,

            @Arg("Present if there are more than `total`: a search counts up to 1,000.") @Nullable
            Boolean totalIsLowerBound,

            @Nullable String nextCursor) {}

    public record WorkstreamList(
            List<Workstreams.Workstream> workstreams,
            @Nullable String nextCursor) {}

    @Op(
            name = "work.list",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            doc = "Lists tasks, oldest first.")
    public Listed list(Tx tx, Caller caller, Filter filter) {
        long project = caller.projectId();
        String label = filter.label();
        Map<Status, Long> counts = Counts.byStatus(tx, project, Search.scope(tx, caller, filter.workstream()), label);
        long total = filter.status() == null ? sum(counts) : counts.getOrDefault(filter.status(), 0L);
        Search search = label != null && !isRarer(tx, project, filter.status(), label)
                ? Search.labelled(project, label)
                : filter.status() == null && filter.workstream() == null
                        ? Search.inOrder(project)
                        : Search.all(project);
        if (filter.parent() != null) {
            return withTotal(
                    page(tx, caller, search, filter, 1), count(tx, caller, search, filter, Integer.MAX_VALUE), false);
        }
        return withTotal(page(tx, caller, total == 0 ? Search.NONE : search, filter, 1), total, false);
    }

    /** Whether fewer tasks have the status than the label, which makes them the shorter walk. */
    private static boolean isRarer(Tx tx, long project, @Nullable Status status, String label) {
        return status != null
                && Counts.byStatus(tx, project, List.of(), null).getOrDefault(status, 0L)
                        < sum(Counts.byStatus(tx, project, List.of(), label));
    }

    private static long sum(Map<Status, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    @Op(
            name = "work.search",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            doc =
                    "Finds the tasks with all the words in their contract or labels or, if there are none, with words that begin so.")
    public Listed search(Tx tx, Caller caller, Query request) {
        return find(tx, caller, request, true);
    }

    /** With {@code orBeginnings}, words that begin so count if there is no task with the whole words. */
    public static Listed find(Tx tx, Caller caller, Query request, boolean orBeginnings) {
        Filter filter = request.filter();
        Optional<Task> named = Search.named(tx, caller, request.query());
        if (named.isPresent()) {
            return counted(tx, caller, Search.only(named.get()), filter, 1);
        }
        long below = filter.status() == null
                ? TaskIds.of(caller.projectId() + 1, 0)
                : Search.last(tx, caller.projectId(), filter.status()) + 1;
        // Where no task has the status, no word is looked up.
        List<String> words = below == 1 ? List.of() : Words.ofQuery(request.query());
        // A cursor's sign says which kind of match its first page had.
        long position = Page.position(filter.paging().cursor(), 0);
        Listed found = counted(tx, caller, Search.words(tx, words, position < 0, below), filter, position < 0 ? -1 : 1);
        if (!orBeginnings) {
            return found;
        }
        if (position == 0 && found.total() == 0) {
            found = counted(tx, caller, Search.words(tx, words, true, below), filter, -1);
        }
        return found.total() > 0
                ? found
                : Tasks.find(tx, caller, request.query())
                        .map(task -> counted(tx, caller, Search.only(task), filter, 1))
                        .orElse(found);
    }

    @Op(
            name = "workstreams.list",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            doc = "The workstreams that you may see.")
    public WorkstreamList workstreams(Tx tx, Caller caller, Paging paging) {
        String after = requireNonNullElse(paging.cursor(), "");
        Page<Workstreams.Workstream> page = Page.of(
                Workstreams.visible(tx, caller).stream()
                        .filter(workstream -> workstream.key().compareTo(after) > 0)
                        .toList(),
                paging.limit(),
                Workstreams.Workstream::key);
        return new WorkstreamList(page.items(), page.nextCursor());
    }

    private static Listed counted(Tx tx, Caller caller, Search search, Filter filter, int sign) {
        Listed page = page(tx, caller, search, filter, sign);
        boolean isAll = page.nextCursor() == null && filter.paging().cursor() == null;
        long total = isAll ? page.tasks().size() : count(tx, caller, search, filter, EXACT_TOTAL + 1);
        return withTotal(page, Math.min(total, EXACT_TOTAL), total > EXACT_TOTAL);
    }

    private static Listed page(Tx tx, Caller caller, Search search, Filter filter, int sign) {
        Where where = where(
                tx,
                caller,
                search,
                filter,
                TaskIds.number(sign * Page.position(filter.paging().cursor(), 0)));
        ClaimedPaths claimed = new ClaimedPaths(tx, caller.projectId());
        List<TaskSummary> fetched = tx.list(
                "select " + Task.COLUMNS + " from " + search.from() + " where " + where.sql() + " order by "
                        + search.id() + " limit ?",
                row -> TaskSummary.of(Task.read(row), claimed),
                where.parameters(Page.fetch(filter.paging().limit())));
        Page<TaskSummary> page = Page.of(
                fetched,
                filter.paging().limit(),
                task -> sign * Long.parseLong(task.id().substring("T-".length())));
        return new Listed(page.items(), 0, null, page.nextCursor());
    }

    private static long count(Tx tx, Caller caller, Search search, Filter filter, int most) {
        Where where = where(tx, caller, search, filter, 0);
        return tx.number(
                "select count(*) as n from (select 1 from " + search.from() + " where " + where.sql()
                        + " limit ?) counted",
                where.parameters(most));
    }

    private static Where where(Tx tx, Caller caller, Search search, Filter filter, long afterNumber) {
        long after = TaskIds.of(caller.projectId(), afterNumber);
        if (filter.status() != null) {
            after = Math.max(after, Search.first(tx, caller.projectId(), filter.status()) - 1);
        }
        Where where = search.after(after, Search.scope(tx, caller, filter.workstream()))
                .andIfGiven("exists (select 1 from task_labels where label = ? and task_id = t.id)", filter.label())
                .andIfGiven(
                        "t.parent = ?",
                        filter.parent() == null
                                ? null
                                : Tasks.other(tx, caller, filter.parent()).id());
        if (!search.id().equals("t.id") && (filter.status() == Status.CLAIMED || filter.status() == Status.IN_REVIEW)) {
            // Few tasks are under way, so their ids sift a common word's matches before any task is read.
            where.and(
                    search.id() + " + 0 in (select id from tasks where project_id = ? and status = ?)",
                    caller.projectId(),
                    filter.status());
        }
        return filter.status() == null ? where.and("t.status <> 'staged'") : where.and("t.status = ?", filter.status());
    }

    private static Listed withTotal(Listed page, long total, boolean lowerBound) {
        return new Listed(page.tasks(), total, lowerBound ? true : null, page.nextCursor());
    }
}
