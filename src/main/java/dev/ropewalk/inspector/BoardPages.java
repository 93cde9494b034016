package dev.ropewalk.inspector;

import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Page;
import dev.ropewalk.work.find.Listing;
import dev.ropewalk.work.overview.Board;
import dev.ropewalk.work.overview.Graph;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The board, the list and the graph. Their filters live in the URL. */
public final class BoardPages {
    public record Filters(
            @Nullable String query,
            @Nullable String workstream,
            @Nullable String label,
            @Nullable String status,
            @Nullable String parent,
            List<Workstreams.Workstream> workstreams) {
        public String url(Frame frame, String path, @Nullable String ofStatus, @Nullable String cursor) {
            return frame.url(
                    path,
                    "q",
                    query,
                    "workstream",
                    workstream,
                    "label",
                    label,
                    "status",
                    ofStatus,
                    "parent",
                    parent,
                    "cursor",
                    cursor);
        }
    }

    public record Columns(Filters filters, List<Board.Column> columns) {}

    public record Rows(Filters filters, Listing.Listed listed) {}

    public record Drawing(@Nullable String focus, Graph.Neighbourhood graph) {
        public boolean isCritical(Graph.Link link) {
            int from = graph.criticalPath().indexOf(link.from());
            return from >= 0 && graph.criticalPath().indexOf(link.to()) == from + 1;
        }
    }

    private BoardPages() {}

    static void route(Pages pages) {
        pages.get("/board", BoardPages::board);
        pages.get("/list", BoardPages::list);
        pages.get("/graph", visit -> {
            visit.followLedger();
            String focus = visit.query("task");
            visit.show(
                    "/graph",
                    "Graph",
                    "work/graph",
                    new Drawing(focus, visit.call("work.graph", Graph.Neighbourhood.class, "task", focus)));
        });
    }

    static List<Workstreams.Workstream> workstreams(Visit visit) {
        return visit.all(
                "workstreams.list",
                Listing.WorkstreamList.class,
                page -> new Page<>(page.workstreams(), page.nextCursor()));
    }

    private static void board(Visit visit) {
        Filters filters = filters(visit);
        Board.Columns board = visit.call(
                "work.board",
                Board.Columns.class,
                "query",
                filters.query(),
                "workstream",
                filters.workstream(),
                "label",
                filters.label());
        visit.show("/board", "Board", "work/board", new Columns(filters, board.columns()));
    }

    private static void list(Visit visit) {
        Filters filters = filters(visit);
        Listing.Listed listed = visit.call(
                filters.query() == null ? "work.list" : "work.search",
                Listing.Listed.class,
                "query",
                filters.query(),
                "workstream",
                filters.workstream(),
                "label",
                filters.label(),
                "status",
                filters.status(),
                "parent",
                filters.parent(),
                "limit",
                50,
                "cursor",
                visit.query("cursor"));
        visit.show("/board", "List", "work/list", new Rows(filters, listed));
    }

    private static Filters filters(Visit visit) {
        visit.followLedger();
        return new Filters(
                visit.query("q"),
                visit.query("workstream"),
                visit.query("label"),
                visit.query("status"),
                visit.query("parent"),
                workstreams(visit));
    }
}
