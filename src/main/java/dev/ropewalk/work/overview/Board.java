package dev.ropewalk.work.overview;

import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.claims.ClaimedPaths;
import dev.ropewalk.work.find.Listing;
import dev.ropewalk.work.find.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first tasks of each status. */
public final class Board {
    private static final int SHOWN = 30;

    public record Filter(
            @Arg(max = Search.LONGEST) @Nullable String query,
            @Nullable String workstream,
            @Nullable String label) {}

    public record Column(Status status, List<TaskSummary> tasks, long total) {}

    public record Columns(List<Column> columns) {}

    private final Listing listing = new Listing();

    @Op(
            name = "work.board",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc =
                    "The first 30 tasks of each status. Without a query or label, open ones come as they are offered, and accepted ones newest first.")
    public Columns board(Tx tx, Caller caller, Filter filter) {
        // Whole words or beginnings: every column shows the same kind of match.
        List<Column> whole = columns(tx, caller, filter, false);
        boolean found = filter.query() == null || whole.stream().anyMatch(column -> column.total() > 0);
        return new Columns(found ? whole : columns(tx, caller, filter, true));
    }

    private List<Column> columns(Tx tx, Caller caller, Filter filter, boolean orBeginnings) {
        return Stream.of(Status.OPEN, Status.CLAIMED, Status.IN_REVIEW, Status.ACCEPTED)
                .map(status -> column(tx, caller, filter, status, orBeginnings))
                .toList();
    }

    private Column column(Tx tx, Caller caller, Filter filter, Status status, boolean orBeginnings) {
        boolean reordered = filter.query() == null
                && filter.label() == null
                && (status == Status.OPEN || status == Status.ACCEPTED);
        var narrowed = new Listing.Filter(
                status, filter.workstream(), filter.label(), null, new Paging(reordered ? 1 : SHOWN, null));
        Listing.Listed listed = filter.query() == null
                ? listing.list(tx, caller, narrowed)
                : Listing.find(tx, caller, new Listing.Query(filter.query(), narrowed), orBeginnings);
        if (!reordered) {
            return new Column(status, listed.tasks(), listed.total());
        }
        List<String> workstreams = filter.workstream() == null ? caller.workstreams() : List.of(filter.workstream());
        List<TaskSummary> tasks = new ArrayList<>();
        if (status == Status.ACCEPTED) {
            fill(tx, caller, workstreams, "t.status = 'accepted'", "t.id desc", tasks);
        } else {
            fill(tx, caller, workstreams, "t.status = 'open' and t.blocked = 0", "t.priority, t.id", tasks);
            fill(tx, caller, workstreams, "t.status = 'open' and t.blocked <> 0", "t.id", tasks);
        }
        return new Column(status, tasks, listed.total());
    }

    private static void fill(
            Tx tx, Caller caller, List<String> workstreams, String condition, String order, List<TaskSummary> tasks) {
        Where where =
                new Where("t.project_id = ?", caller.projectId()).and(condition).andAmong("t.workstream", workstreams);
        ClaimedPaths claimed = new ClaimedPaths(tx, caller.projectId());
        tasks.addAll(tx.list(
                "select " + Task.COLUMNS + " from tasks t where " + where.sql() + " order by " + order + " limit ?",
                row -> TaskSummary.of(Task.read(row), claimed),
                where.parameters(SHOWN - tasks.size())));
    }
}
