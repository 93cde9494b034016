package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.evals.benchmarks.Catalogue;
import dev.ropewalk.evals.rubrics.Result;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code eval} commands that only read. */
final class EvalReads {
    private EvalReads() {}

    @Command(
            name = "list",
            description = "List the Benchmarks and their Versions.",
            footer = "  ropewalk eval list --format human")
    static final class Listing extends EvalCommand {
        @Override
        protected void run(HubClient hub) {
            show(
                    hub.callAllPages("benchmarks.list", arguments(), "versions"),
                    all -> Table.print(
                            all.path("versions"), "benchmark", "version", "cases", "held_out", "created_at"));
        }
    }

    @Command(
            name = "version-context",
            description = "Read a Version's coverage, Cases, Policies or Rubrics.",
            footer = "  ropewalk eval version-context --benchmark durations --version v1 --kind rubrics")
    static final class VersionContext extends EvalCommand {
        @Option(names = "--kind", paramLabel = "KIND", description = "summary (default), cases, policies or rubrics.")
        Catalogue.Kind kind = Catalogue.Kind.SUMMARY;

        @Mixin
        PageOptions page = new PageOptions();

        @Override
        protected void run(HubClient hub) {
            show(read(hub, "version_context", null, "kind", kind, "limit", page.limit, "offset", page.offset));
        }
    }

    /** A read of observations, through the operation of its name. */
    abstract static class Filtered extends RunCommands.OfRun {
        @Option(names = "--result", paramLabel = "RESULT", description = "Only pass, fail, error, pending or missing.")
        @Nullable
        Result result;

        @Option(names = "--case", paramLabel = "ID", description = "Only this Case.")
        @Nullable
        String caseId;

        @Option(names = "--policy", paramLabel = "ID", description = "Only this Policy.")
        @Nullable
        String policy;

        @Option(names = "--case-rubric-pair", paramLabel = "CASE:RUBRIC", description = "Only this observation.")
        @Nullable
        String pair;

        @Mixin
        PageOptions page = new PageOptions();

        void print(HubClient hub, String operation) {
            show(read(
                    hub,
                    operation,
                    run,
                    "run",
                    run,
                    "result",
                    result,
                    "case",
                    caseId,
                    "policy",
                    policy,
                    "case_rubric_pair",
                    pair,
                    "limit",
                    page.limit,
                    "offset",
                    page.offset));
        }
    }

    @Command(
            name = "results",
            description = "Read a Run's judgments.",
            footer = "  ropewalk eval results --run RUN --result fail")
    static final class Results extends Filtered {
        @Override
        protected void run(HubClient hub) {
            print(hub, "evaluation_results");
        }
    }

    @Command(
            name = "context",
            description = "Read a Run's judgments with each input, expected value and output.",
            footer = "  ropewalk eval context --run RUN --case 12")
    static final class RunContext extends Filtered {
        @Override
        protected void run(HubClient hub) {
            print(hub, "evaluation_context");
        }
    }

    @Command(
            name = "instructions",
            description = "Say what to do next with a Run.",
            footer = "  ropewalk eval instructions --run RUN --format human")
    static final class Instructions extends RunCommands.OfRun {
        @Override
        protected void run(HubClient hub) {
            show(
                    read(hub, "evaluation_instructions", run, "run", run),
                    procedure -> Terminal.print(procedure.path("instructions").asString()));
        }
    }

    @Command(
            name = "managed-profile",
            description = "Read the limits for harnesses, and their revision.",
            footer = "  ropewalk eval managed-profile --benchmark durations --version v1")
    static final class ManagedProfile extends EvalCommand {
        @Override
        protected void run(HubClient hub) {
            show(read(hub, "managed_profile", null));
        }
    }
}
