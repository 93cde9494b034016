package dev.ropewalk.cli.work;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "task",
        aliases = "tasks",
        description = "Add, list and read tasks, and answer their questions.",
        subcommands = {TaskCommands.Add.class, TaskCommands.Find.class, TaskCommands.Show.class, AnswerCommand.class},
        footerHeading = Main.EXAMPLES,
        footer = {"  ropewalk task add 'Add a health check'", "  ropewalk task list --status open"})
public final class TaskCommands {
    @Command(
            name = "add",
            description = "Add a task.",
            footer =
                    "  ropewalk task add 'Expire old links' --acceptance 'They answer 410' --path src/links --depends-on T-1")
    static final class Add extends ClientCommand {
        @Parameters(paramLabel = "TITLE", description = "What is to be done.")
        String title = "";

        @Option(
                names = {"-d", "--description"},
                paramLabel = "TEXT",
                description = "The details, in Markdown.")
        @Nullable
        String description;

        @Option(
                names = "--acceptance",
                paramLabel = "TEXT",
                description = "What must be true when it is done. Repeatable.")
        @Nullable
        List<String> acceptance;

        @Option(names = "--priority", paramLabel = "N", description = "0 is first. Default 2.")
        @Nullable
        Integer priority;

        @Option(names = "--label", paramLabel = "LABEL", split = ",", description = "Labels to find it by.")
        @Nullable
        List<String> labels;

        @Option(names = "--path", paramLabel = "PATH", description = "A file or folder that it will touch. Repeatable.")
        @Nullable
        List<String> paths;

        @Option(names = "--depends-on", paramLabel = "TASK", split = ",", description = "The tasks that it waits for.")
        @Nullable
        List<String> dependsOn;

        @Option(names = "--parent", paramLabel = "TASK", description = "The task of which it is a part.")
        @Nullable
        String parent;

        @Option(names = "--workstream", paramLabel = "KEY", description = "The workstream that it belongs to.")
        @Nullable
        String workstream;

        @Override
        protected void run(HubClient hub) {
            ObjectNode task = arguments("title", title, "description", description, "acceptance", acceptance)
                    .setAll(arguments("priority", priority, "labels", labels, "paths", paths));
            task.setAll(arguments("depends_on", dependsOn, "parent", parent, "workstream", workstream));
            show(
                    hub.call("task.create", task),
                    made -> Terminal.print(Table.cell(made.path("task")) + "  " + Terminal.line(title)));
        }
    }

    @Command(
            name = "list",
            description = "List tasks, oldest first, or search them.",
            footer = {
                "  ropewalk task list --status open --label bug",
                "  ropewalk task list 'rate limit' --all --format json"
            })
    static final class Find extends ClientCommand {
        @Parameters(paramLabel = "WORDS", description = "Only the tasks with all these words.")
        @Nullable
        List<String> words;

        @Option(
                names = "--status",
                paramLabel = "STATUS",
                description = "open, claimed, in_review, accepted or cancelled.")
        @Nullable
        String status;

        @Option(names = "--label", paramLabel = "LABEL", description = "Only those with this label.")
        @Nullable
        String label;

        @Option(names = "--workstream", paramLabel = "KEY", description = "Only those in this workstream.")
        @Nullable
        String workstream;

        @Option(names = "--parent", paramLabel = "TASK", description = "Only the parts of this task.")
        @Nullable
        String parent;

        @Option(names = "--limit", paramLabel = "N", description = "How many to show. Default and most: 100.")
        int limit = Limits.LARGEST_PAGE;

        @Option(names = "--cursor", paramLabel = "CURSOR", description = "Go on from an earlier page.")
        @Nullable
        String cursor;

        @Option(names = "--all", description = "Show every page.")
        boolean all;

        @Override
        protected void run(HubClient hub) {
            String operation = words == null ? "work.list" : "work.search";
            ObjectNode filter = arguments(
                    "status", status, "label", label, "workstream", workstream, "parent", parent, "cursor", cursor);
            if (words != null) {
                filter.put("query", String.join(" ", words));
            }
            show(
                    all
                            ? hub.callAllPages(operation, filter, "tasks")
                            : hub.call(operation, filter.put("limit", limit)),
                    Find::print);
        }

        private static void print(JsonNode page) {
            Table.print(page.path("tasks"), "id", "status", "priority", "workstream", "holder", "blocked_by", "title");
            if (page.has("next_cursor")) {
                Terminal.note("%d of %s%d. For the rest, add --all or --cursor=%s"
                        .formatted(
                                page.path("tasks").size(),
                                page.has("total_is_lower_bound") ? "over " : "",
                                page.path("total").asLong(),
                                page.path("next_cursor").asString()));
            }
        }
    }

    @Command(
            name = "show",
            description = "Show a task: its contract, progress, comments and review.",
            footer = "  ropewalk task show T-12")
    static final class Show extends ClientCommand {
        @Parameters(paramLabel = "TASK", description = "Its id, or the id that it had before it was imported.")
        String task = "";

        @Override
        protected void run(HubClient hub) {
            JsonNode briefing =
                    hub.call("work.prepare", arguments("task", task, "max_context_bytes", Limits.LARGEST_REPLY_BYTES));
            show(
                    briefing,
                    _ -> TaskPage.print(
                            briefing,
                            hub.call("claim.inspect", arguments("task", task)).path("claim")));
        }
    }
}
