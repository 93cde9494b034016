package dev.ropewalk.cli.evals;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.cli.Terminal;
import dev.ropewalk.cli.WorkingTree;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.evals.Manifest;
import dev.ropewalk.client.evals.Receipt;
import dev.ropewalk.client.evals.ResultsFile;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The commands for outputs that are made outside the hub. */
final class OutputCommands {
    private OutputCommands() {}

    @Command(
            name = "prepare",
            description = "Write a Version's manifest and a template for results.",
            footer = "  ropewalk eval prepare --benchmark durations --version v1 --out trial")
    static final class Prepare extends EvalCommand {
        @Option(names = "--out", required = true, paramLabel = "DIR", description = "A new or empty folder.")
        Path out = Path.of("");

        @Override
        protected void run(HubClient hub) {
            String[] present = out.toFile().list();
            if (Files.exists(out) && (present == null || present.length > 0)) {
                throw Problem.invalid(
                        out + " exists and is not an empty folder.", "Name a new one; nothing was overwritten.");
            }
            Path file = out.resolve("manifest.json");
            Path template = out.resolve("results.template.jsonl");
            show(WorkingTree.inScratch(scratch -> {
                try {
                    Manifest manifest;
                    try (Writer draft = Files.newBufferedWriter(scratch.resolve("manifest"))) {
                        manifest = Manifest.fetch(hub, scope.benchmark(), scope.version(), draft, _ -> {});
                    }
                    Files.createDirectories(out);
                    Files.move(scratch.resolve("manifest"), file);
                    Files.write(
                            template,
                            manifest.ids().stream()
                                    .map(id -> "{\"case\":" + Json.text(id) + ",\"output\":null}")
                                    .toList());
                    return arguments(
                            "manifest",
                            file.toString(),
                            "template",
                            template.toString(),
                            "cases",
                            manifest.ids().size());
                } catch (IOException e) {
                    throw Failures.file("write", out, e);
                }
            }));
        }
    }

    @Command(
            name = "manifest",
            description = "Print a Version's manifest.",
            footer = "  ropewalk eval manifest --benchmark durations --version v1")
    static final class PrintManifest extends EvalCommand {
        @Override
        protected void run(HubClient hub) {
            try (var out = new Printer()) {
                Manifest manifest = Manifest.fetch(
                        hub, scope.benchmark(), scope.version(), wantsJson() ? out : Writer.nullWriter(), each -> {
                            if (!wantsJson()) {
                                Terminal.print(Labels.of(each));
                            }
                        });
                if (!wantsJson()) {
                    Terminal.print("content hash  " + manifest.contentHash());
                }
            } catch (IOException e) {
                throw Failures.file("write", Path.of("stdout"), e);
            }
        }
    }

    /** A manifest and its results. */
    static final class Inputs {
        @Option(names = "--manifest", required = true, paramLabel = "FILE", description = "From `eval prepare`.")
        Path manifestFile = Path.of("");

        @Option(
                names = "--results",
                required = true,
                paramLabel = "FILE",
                description = "JSON Lines or CSV of case and output.")
        Path results = Path.of("");

        @Option(names = "--allow-partial", description = "Let Cases be missing.")
        boolean allowPartial;

        Manifest manifest(ScopeOptions scope) {
            Manifest manifest = Manifest.read(manifestFile);
            if (!requireNonNullElse(scope.benchmark, manifest.benchmark()).equals(manifest.benchmark())
                    || (scope.version != null
                            && !List.of(scope.version, "v" + scope.version).contains(manifest.version()))) {
                throw Problem.invalid(
                        "The manifest is of " + manifest.benchmark() + " " + manifest.version()
                                + ", not of the Version that was named.",
                        "Run `ropewalk eval prepare` for that Version.");
            }
            return manifest;
        }
    }

    @Command(
            name = "validate-results",
            description = "Check results against a manifest, without the hub.",
            footer = "  ropewalk eval validate-results --manifest trial/manifest.json --results results.jsonl")
    static final class Validate extends LocalCommand {
        @Mixin
        Inputs files = new Inputs();

        @Override
        JsonNode result() {
            return Json.tree(new ResultsFile(files.results, files.manifest(scope)).validate(files.allowPartial));
        }
    }

    @Command(
            name = "submit-results",
            description = "Submit a candidate's outputs as a new Run.",
            footer =
                    "  ropewalk eval submit-results --manifest trial/manifest.json --results results.jsonl \\%n      --name new-prompt --receipt trial/receipt.json")
    static final class Submit extends EvalCommand {
        @Mixin
        Inputs files = new Inputs();

        @Option(names = "--name", required = true, paramLabel = "NAME", description = "The candidate's name.")
        String name = "";

        @Mixin
        ReceiptOption receipt = new ReceiptOption();

        @Option(names = "--group", paramLabel = "GROUP", description = "Add a trial to this Group.")
        @Nullable
        String group;

        @Override
        protected void run(HubClient hub) {
            Manifest manifest = files.manifest(scope);
            var file = new ResultsFile(files.results, manifest);
            List<Object> inputs = List.of(
                    "results",
                    manifest.benchmark(),
                    manifest.version(),
                    file.validate(files.allowPartial).hash(),
                    name,
                    String.valueOf(group));
            show(Receipt.finish(
                    receipt.file,
                    hub,
                    inputs,
                    () -> arguments(
                            "name",
                            name,
                            "group",
                            group,
                            "tree",
                            WorkingTree.id().orElse(null)),
                    fixed -> file.submit(hub, files.allowPartial, fixed)));
        }
    }

    @Command(
            name = "complete",
            description = "Have a submitted Run judged.",
            footer = "  ropewalk eval complete --group GROUP --run RUN")
    static final class Complete extends RunCommands.OfRun {
        @Option(names = "--group", paramLabel = "GROUP", description = "The Run's Group.")
        @Nullable
        String group;

        @Option(names = "--allow-partial", description = "Judge it although Cases are missing.")
        boolean allowPartial;

        @Option(
                names = "--retry",
                description = "Go on with a failed Run, or ask the judge again where it gave no verdict.")
        boolean retry;

        @Override
        protected void run(HubClient hub) {
            show(hub.call(
                    "run.complete",
                    arguments("run", run, "group", group, "allow_partial", allowPartial, "retry", retry)));
        }
    }
}
