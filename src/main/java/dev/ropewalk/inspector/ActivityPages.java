package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.access.Audit;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.work.overview.Timeline;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Access records and, apart from them, the work history; each as a page and as CSV. */
public final class ActivityPages {
    private static final Pattern FORMULA = Pattern.compile("^\\s*[=+\\-@＝＋－＠]|^[\\t\\r]");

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
                visit -> export(
                        visit,
                        "history",
                        List.of("seq", "at", "member", "person", "type", "task", "data"),
                        cursor -> history(visit, cursor)));
        pages.get(
                "/activity/access.csv",
                visit -> export(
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

    /** Streams every page. The first is read before any byte is sent, so that a refusal is still a page. */
    private static void export(
            Visit visit, String name, List<String> columns, Function<@Nullable String, Object> pageAt) {
        JsonNode page = Json.tree(pageAt.apply(null));
        visit.ctx
                .contentType("text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=" + name + ".csv")
                .header("Cache-Control", "no-store");
        try {
            // Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
            CSVPrinter csv = new CSVPrinter(
                    new OutputStreamWriter(visit.ctx.res().getOutputStream(), UTF_8).append('\uFEFF'),
                    CSVFormat.RFC4180);
            csv.printRecord(columns);
            while (true) {
                for (JsonNode event : page.path("events")) {
                    csv.printRecord(columns.stream().map(column -> cell(event.path(column))));
                }
                if (!page.has("next_cursor")) {
                    break;
                }
                page = following(page, pageAt);
            }
            csv.flush();
        } catch (IOException e) {
            LoggerFactory.getLogger(ActivityPages.class).debug("The browser left during an export", e);
        }
    }

    /** A long export keeps to the rate limit, and is not cut short by it. */
    private static JsonNode following(JsonNode page, Function<@Nullable String, Object> pageAt) {
        while (true) {
            try {
                return Json.tree(pageAt.apply(page.path("next_cursor").asString()));
            } catch (Problem e) {
                if (e.status() != 429) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
            }
        }
    }

    /** A spreadsheet would run a text that begins like a formula; the apostrophe keeps it text. */
    private static String cell(JsonNode value) {
        String text = value.isContainer() ? value.toString() : value.asString("");
        return FORMULA.matcher(text).find() ? "'" + text : text;
    }
}
