package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.evals.compare.Comparing;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "run",
        description = "Follow, compare and export the Runs of a Benchmark.",
        subcommands = {
            RunCommands.Listing.class,
            RunCommands.Get.class,
            RunCommands.Wait.class,
            RunCommands.Compare.class,
            RunExportCommand.class
        },
        footerHeading = Main.EXAMPLES,
        footer = {
            "  ropewalk run wait --run RUN",
            "  ropewalk run compare --run BASELINE --target RUN --fail-on-regression"
        })
public final class RunCommands {
    /** A command about one Run. */
    abstract static class OfRun extends EvalCommand {
        @Option(names = "--run", required = true, paramLabel = "RUN", description = "The Run.")
        String run = "";
    }

    @Command(
            name = "list",
            aliases = "groups",
            description = "List a Version's Groups and their trials.",
            footer = "  ropewalk run list --benchmark durations --version v1")
    static final class Listing extends EvalCommand {
        @Override
        protected void run(HubClient hub) {
            show(hub.callAllPages("run_groups", scope.pin(hub, null), "groups"), all -> {
                ArrayNode trials = Json.MAPPER.createArrayNode();
                all.path("groups")
                        .forEach(group -> group.path("runs")
                                .forEach(trial -> trials.addObject()
                                        .setAll((ObjectNode) group)
                                        .setAll((ObjectNode) trial)));
                Table.print(trials, "run", "group", "trial", "state", "passed", "judged", "created_at", "name");
            });
        }
    }

    @Command(name = "get", description = "Show a Run's state and pass rate.", footer = "  ropewalk run get --run RUN")
    static final class Get extends OfRun {
        @Override
        protected void run(HubClient hub) {
            show(read(hub, "run_get", run, "run", run));
        }
    }

    @Command(
            name = "wait",
            description = "Wait until a Run is complete or has failed, for at most --timeout.",
            footer = "  ropewalk run wait --run RUN --timeout 10m")
    static final class Wait extends OfRun {
        @Override
        protected void run(HubClient hub) {
            if (read(hub, "run_get", run, "run", run).path("state").asString().equals("open")) {
                Terminal.note("The Run is open: nothing is judged until `ropewalk eval complete`.");
            }
            // A call may wait a second at the hub, which a short --timeout would take for silence.
            JsonNode standing = await(new HubClient(hub.target(), timeout.plusSeconds(2)), run, timeout);
            if (isUnderWay(standing)) {
                throw stillUnderWay(standing);
            }
            show(standing);
        }
    }

    @Command(
            name = "compare",
            description = "Say whether the target is better or worse than the baseline.",
            footer = "  ropewalk run compare --run BASELINE --target RUN --cases broken --format human")
    static final class Compare extends EvalCommand {
        @Option(names = "--run", required = true, paramLabel = "RUN", description = "The baseline: a Run or a Group.")
        String run = "";

        @Option(
                names = "--target",
                required = true,
                paramLabel = "RUN",
                description = "The candidate: a Run or a Group.")
        String target = "";

        @Option(
                names = "--cases",
                arity = "0..1",
                fallbackValue = "changed",
                paramLabel = "WHICH",
                description = "List the changed, fixed or broken Cases.")
        Comparing.@Nullable Which cases;

        @Mixin
        PageOptions page = new PageOptions();

        @Mixin
        Gate gate = new Gate();

        @Override
        protected void run(HubClient hub) {
            gate.validate();
            JsonNode compared = read(
                    hub,
                    "run_compare",
                    run,
                    "run",
                    run,
                    "target",
                    target,
                    "cases",
                    cases,
                    "limit",
                    page.limit,
                    "offset",
                    page.offset);
            show(compared, _ -> {
                Terminal.print(Gate.sentence(compared));
                compared.path("policies")
                        .forEachEntry((policy, own) -> Terminal.print("  " + policy + ", " + Gate.sentence(own)));
                Terminal.print(Labels.of(((ObjectNode) compared.deepCopy())
                        .retain("detectable", "held_out_runs_scored", "cases", "next_offset")));
            });
            gate.apply(compared);
        }
    }
}
