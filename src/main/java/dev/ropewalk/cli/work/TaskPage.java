package dev.ropewalk.cli.work;

import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What {@code work.prepare} says of a task, for a person to read. */
final class TaskPage {
    private TaskPage() {}

    static void print(JsonNode briefing, JsonNode claim) {
        JsonNode task = briefing.path("task");
        Terminal.print(line(task, "id", "title") + "\n");
        Table.fields(task, "status", "source_id", "blocked_by", "priority", "workstream", "labels", "parent", "paths");
        Table.fields(claim, "holder", "expires_at");
        section("Description", task.path("description").asString(""));
        list("Acceptance", task.path("acceptance"), JsonNode::asString);
        list("Checks", task.path("checks"), each -> {
            boolean reported = each.path("type").asString().equals("reported");
            return line(each, "name", "benchmark", "version", "require", "baseline", "min_pass_rate")
                    + (reported ? "  (reported to the hub)" : "  (judged by the hub)");
        });
        task.path("specs").forEachEntry((name, text) -> section(name, text.asString()));
        list("Depends on", briefing.path("dependencies"), each -> line(each, "id", "status", "title"));
        list("Open questions", briefing.path("waits"), each -> line(each, "question"));
        list(
                "Comments",
                briefing.path("comments"),
                each -> line(each, "at", "member", "question", "answer") + "\n"
                        + each.path("text").asString(""));
        section("Earlier comments", briefing.path("earlier_comments").asString(""));
        details(
                "Checkpoint",
                briefing.path("checkpoint"),
                "at",
                "member",
                "phase",
                "summary",
                "next_action",
                "open_loops");
        details("An execution's outcome is unknown", briefing.path("recovery"), "execution_id", "member", "started_at");
        JsonNode review = briefing.path("review");
        details(
                "Delivery",
                review,
                "state",
                "author",
                "summary",
                "head",
                "pull_request",
                "merge_commit",
                "decision",
                "decided_by",
                "comment",
                "missing");
        list("Evidence, self-reported", review.path("evidence"), each -> line(each, "kind", "summary", "url"));
        list("Results of its checks", review.path("checks"), TaskPage::result);
    }

    private static String result(JsonNode check) {
        String mark = check.path("self_reported").asBoolean(false) ? " (self-reported)" : "";
        return line(check, "name", "outcome") + mark + "  " + line(check, "summary", "url");
    }

    private static void section(String heading, String text) {
        if (!text.isBlank()) {
            Terminal.print("\n" + Terminal.line(heading) + "\n" + text.indent(2).stripTrailing());
        }
    }

    private static void list(String heading, JsonNode items, Function<JsonNode, String> text) {
        section(
                heading,
                items.valueStream()
                        .map(item -> "- " + text.apply(item).indent(2).strip())
                        .collect(Collectors.joining("\n")));
    }

    private static void details(String heading, JsonNode object, String... fields) {
        if (object.isObject()) {
            Terminal.print("\n" + heading);
            Table.fields(object, fields);
        }
    }

    private static String line(JsonNode object, String... fields) {
        return Stream.of(fields)
                .map(field -> Table.cell(object.path(field)))
                .filter(cell -> !cell.isEmpty())
                .collect(Collectors.joining("  "));
    }
}
