package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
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

/** Sends a list of events, from its first page to its last, as a CSV file. */
final class CsvExport {
    private static final Pattern FORMULA = Pattern.compile("^\\s*[=+\\-@＝＋－＠]|^[\\t\\r]");

    private CsvExport() {}

    /** Streams every page. The first is read before any byte is sent, so that a refusal is still a page. */
    static void send(Visit visit, String name, List<String> columns, Function<@Nullable String, Object> pageAt) {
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
            LoggerFactory.getLogger(CsvExport.class).debug("The browser left during an export", e);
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
