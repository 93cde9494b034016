package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.cli.WorkingTree;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.evals.BenchmarkFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "eval",
        description = "Publish a Benchmark, submit a candidate's outputs, and read the judgments.",
        subcommands = {
            EvalCommands.Publish.class,
            EvalReads.Listing.class,
            CheckCommand.class,
            OutputCommands.Prepare.class,
            OutputCommands.Validate.class,
            OutputCommands.Submit.class,
            OutputCommands.Complete.class,
            EvalReads.VersionContext.class,
            OutputCommands.PrintManifest.class,
            EvalReads.Results.class,
            EvalReads.RunContext.class,
            EvalReads.Instructions.class,
            EvalCommands.Task.class,
            EvalReads.ManagedProfile.class,
            HarnessCommands.Start.class
        },
        footerHeading = Main.EXAMPLES,
        footer = {
            "  ropewalk eval publish --spec examples/durations/benchmark.yaml",
            "  ropewalk eval check --benchmark durations --version v1 --exec 'python3 app.py' --baseline RUN"
        })
public final class EvalCommands {
    @Command(
            name = "publish",
            description = "Publish an immutable Version of a Benchmark.",
            footer = "  ropewalk eval publish --spec benchmark.yaml")
    static final class Publish extends EvalCommand {
        @Option(names = "--spec", required = true, paramLabel = "FILE", description = "The Benchmark, as YAML or JSON.")
        Path spec = Path.of("");

        @Override
        protected void run(HubClient hub) {
            show(new BenchmarkFile(spec).publish(hub, WorkingTree::tracks));
        }
    }

    @Command(
            name = "task",
            description = "Write the improvement task to hand to a coding agent.",
            footer = "  ropewalk eval task --criterion policy:correct --direction prompt_only --format human")
    static final class Task extends EvalCommand {
        @Option(
                names = "--criterion",
                split = ",",
                paramLabel = "NAME",
                description = "Focus on policy:ID or rubric:ID; up to 20.")
        @Nullable
        List<String> criteria;

        @Option(names = "--run", paramLabel = "RUN", description = "A Run that stands for the starting point.")
        @Nullable
        String run;

        @Option(
                names = "--direction",
                paramLabel = "WHAT",
                description =
                        "supported_practices (default), prompt_only, model_only, same_model_family or model_configuration_only.")
        String direction = "supported_practices";

        @Option(names = "--no-setup", description = "Leave out how to connect.")
        boolean noSetup;

        @Override
        protected void run(HubClient hub) {
            show(
                    hub.call(
                            "eval.task",
                            arguments(
                                    "benchmark",
                                    scope.benchmark(),
                                    "version",
                                    scope.version(),
                                    "criteria",
                                    criteria,
                                    "run",
                                    run,
                                    "direction",
                                    direction.replace('-', '_'),
                                    "setup",
                                    !noSetup)),
                    composed -> Terminal.print(composed.path("task").asString()));
        }
    }
}
