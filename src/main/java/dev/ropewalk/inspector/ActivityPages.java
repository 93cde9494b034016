package dev.ropewalk.inspector;

import dev.ropewalk.access.Audit;
import dev.ropewalk.core.Limits;
import dev.ropewalk.work.overview.Timeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Access records and, apart from them, the work history; each as a page and as CSV. */
public final class ActivityPages {

    public record Filters(
            @Nullable String member,
            @Nullable String key,
            @Nullable String task) {
        public String url(Frame frame, String path, @Nullable String cursor) {
            return frame.url(path, "member", member, "key_id", key, "task", task, "cursor", cursor);
        }
    }

    public record Records(Filters filters, Audit.Listed listed) {}

    public record Deeds(Filters filters, Timeline.Listed listed) {}

    private ActivityPages() {}

    static void route(Pages pages) {
        pages.get("/activity", visit -> {
            visit.followLedger();
            visit.show(
                    "/activity",
                    "Activity",
                    "access/history",
                    new Deeds(filters(visit), history(visit, visit.query("cursor"))));
        });
        pages.get(
                "/activity/access",
                visit -> visit.show(
                        "/activity",
                        "Access records",
                        "access/records",
                        new Records(filters(visit), records(visit, visit.query("cursor")))));
        pages.get(
                "/activity.csv",
                visit -> CsvExport.send(
                        visit,
                        "history",
                        List.of("seq", "at", "member", "person", "type", "task", "data"),
                        cursor -> history(visit, cursor)));
        pages.get(
                "/activity/access.csv",
                visit -> CsvExport.send(
                        visit,
                        "access",
                        List.of(
                                "at",
                                "project",
                                "member",
                                "person",
                                "key_id",
                                "key_label",
                                "surface",
                                "action",
                                "task",
                                "status",
                                "request_id"),
                        cursor -> records(visit, cursor)));
    }

    private static Filters filters(Visit visit) {
        return new Filters(visit.query("member"), visit.query("key_id"), visit.query("task"));
    }

    private static Audit.Listed records(Visit visit, @Nullable String cursor) {
        Filters by = filters(visit);
        return visit.call(
                "audit.list",
                Audit.Listed.class,
                "member",
                by.member(),
                "key_id",
                by.key(),
                "task",
                by.task(),
                "limit",
                Limits.LARGEST_PAGE,
                "cursor",
                cursor);
    }

    private static Timeline.Listed history(Visit visit, @Nullable String cursor) {
        Filters by = filters(visit);
        return visit.call(
                "work.timeline",
                Timeline.Listed.class,
                "member",
                by.member(),
                "task",
                by.task(),
                "limit",
                Limits.LARGEST_PAGE,
                "cursor",
                cursor);
    }
}
