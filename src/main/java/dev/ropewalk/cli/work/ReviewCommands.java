package dev.ropewalk.cli.work;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Problem;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "review",
        aliases = "reviews",
        description = "Approve or return what agents have delivered.",
        subcommands = {ReviewCommands.Pending.class, ReviewCommands.Approve.class, ReviewCommands.Return.class},
        footerHeading = Main.EXAMPLES,
        footer = {"  ropewalk review list", "  ropewalk task show T-12", "  ropewalk review approve T-12 --head 3f9c2ab"
        })
public final class ReviewCommands {
    @Command(name = "list", description = "List the tasks that are in review.", footer = "  ropewalk review list")
    static final class Pending extends ClientCommand {
        @Override
        protected void run(HubClient hub) {
            JsonNode all = hub.callAllPages("work.list", arguments("status", "in_review"), "tasks");
            for (JsonNode task : all.path("tasks")) {
                JsonNode review = hub.call("work.observe", arguments("task", task.path("id")))
                        .path("review");
                if (task instanceof ObjectNode row && review instanceof ObjectNode known) {
                    row.setAll(known.retain("author", "head", "missing"));
                }
            }
            show(all, _ -> Table.print(all.path("tasks"), "id", "author", "head", "missing", "title"));
        }
    }

    /** A command whose name is its decision. */
    abstract static class Decide extends ClientCommand {
        @Parameters(paramLabel = "TASK", description = "The task whose delivery you reviewed.")
        String task = "";

        @Option(names = "--head", paramLabel = "COMMIT", description = "The commit that you reviewed, if it has one.")
        @Nullable
        String head;

        @Option(
                names = {"-m", "--comment"},
                paramLabel = "TEXT",
                description = "What its author should know.")
        @Nullable
        String comment;

        @Override
        protected void run(HubClient hub) {
            JsonNode delivered =
                    hub.call("work.observe", arguments("task", task)).path("review");
            if (head == null && delivered.has("head")) {
                throw Failures.misconfigured(
                        "Name the commit that you reviewed.",
                        "The delivery is now at --head "
                                + delivered.path("head").asString() + ".");
            }
            JsonNode review = delivered.path("review_id");
            if (review.isMissingNode()) {
                throw Problem.invalid(task + " has no delivery.", "`ropewalk review list` shows those that have.");
            }
            String decision = getClass().getAnnotation(Command.class).name();
            JsonNode verdict = arguments("review_id", review, "decision", decision, "head", head, "comment", comment);
            show(hub.call("review.decide", verdict), outcome -> {
                Terminal.print(Table.cell(outcome.path("task")) + " is " + Table.cell(outcome.at("/task/status")));
                Table.fields(outcome, "missing", "next");
            });
        }
    }

    @Command(
            name = "approve",
            description = "Approve a delivery. It is accepted as soon as the project's rules are met.",
            footer = "  ropewalk review approve T-12 --head 3f9c2ab")
    static final class Approve extends Decide {}

    @Command(
            name = "return",
            description = "Send a delivery back to its author.",
            footer = "  ropewalk review return T-12 --head 3f9c2ab -m 'The empty list is untested'")
    static final class Return extends Decide {}
}
