package dev.ropewalk.inspector.code;

import dev.ropewalk.code.handlers.Handlers;
import dev.ropewalk.code.handlers.Logs;
import dev.ropewalk.code.search.Searches;
import dev.ropewalk.core.Page;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Visit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Running a handler, and reading its logs. */
public final class HandlerPages {
    public record Choices(@Nullable String ref, List<String> handlers) {}

    /** What either kind of handler gave. */
    public record Ran(String outcome, boolean good, String output, boolean cut, String logId) {}

    private HandlerPages() {}

    public static void route(Pages pages) {
        pages.get(
                "/code/run",
                visit -> visit.show(
                        "/code",
                        "Run a handler",
                        "code/run",
                        new Choices(
                                visit.query("ref"),
                                visit.call(
                                                "file_glob",
                                                Searches.FoundFiles.class,
                                                "pattern",
                                                "{api,executables}/**",
                                                "ref",
                                                visit.query("ref"),
                                                "limit",
                                                1_000)
                                        .paths())));
        pages.post(
                "/code/run",
                visit -> visit.showResult(
                        "Result",
                        "code/ran",
                        visit.form("handler").startsWith("api/") ? invoke(visit) : execute(visit)));
        pages.get("/code/logs", visit -> {
            visit.followTimer();
            visit.show(
                    "/code",
                    "Logs",
                    "code/logs",
                    visit.call("logs_list", Logs.Runs.class, "limit", 50, "cursor", visit.query("cursor")));
        });
        pages.get(
                "/code/logs/{id}",
                visit -> visit.show(
                        "/code",
                        "Log",
                        "code/log",
                        visit.call(
                                "logs_get",
                                Logs.Log.class,
                                "log_id",
                                visit.path("id"),
                                "offset",
                                Page.position(visit.query("offset"), 0))));
    }

    private static Ran invoke(Visit visit) {
        Map<String, String> query = new HashMap<>();
        arguments(visit).stream()
                .map(line -> line.split("=", 2))
                .forEach(pair -> query.put(pair[0], pair.length > 1 ? pair[1] : ""));
        Handlers.Invoked ran = visit.call(
                "api_invoke",
                Handlers.Invoked.class,
                "path",
                visit.form("handler"),
                "method",
                visit.form("method"),
                "query",
                query,
                "body",
                input(visit),
                "ref",
                visit.form("ref"));
        return new Ran("HTTP " + ran.status(), ran.status() < 400, ran.body(), ran.cut() != null, ran.logId());
    }

    private static Ran execute(Visit visit) {
        Handlers.Executed ran = visit.call(
                "executable_run",
                Handlers.Executed.class,
                "name",
                visit.form("handler").replaceFirst("^executables/", ""),
                "args",
                arguments(visit),
                "stdin",
                input(visit),
                "ref",
                visit.form("ref"));
        return new Ran(
                ran.timedOut() ? "Timed out" : "Exit code " + ran.exitCode(),
                ran.exitCode() == 0,
                ran.stdout(),
                ran.cut() != null,
                ran.logId());
    }

    private static List<String> arguments(Visit visit) {
        return visit.form("arguments").lines().filter(line -> !line.isBlank()).toList();
    }

    private static String input(Visit visit) {
        return visit.form("input").replace("\r\n", "\n");
    }
}
