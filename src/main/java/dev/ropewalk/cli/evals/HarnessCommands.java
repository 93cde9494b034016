package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.WorkingTree;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.evals.HarnessFolder;
import dev.ropewalk.client.evals.Receipt;
import dev.ropewalk.core.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "harness",
        description = "Store a candidate that the hub runs in its sandbox.",
        subcommands = {
            HarnessCommands.Validate.class,
            HarnessCommands.Submit.class,
            HarnessCommands.PrepareRuntime.class
        },
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk harness submit --source examples/durations/harness --name parser --receipt submit.json")
public final class HarnessCommands {
    /** Which folder is the harness. */
    static final class Source {
        @Option(names = "--source", required = true, paramLabel = "DIR", description = "The folder with harness.toml.")
        Path path = Path.of("");

        HarnessFolder folder() {
            return HarnessFolder.read(path, () -> WorkingTree.shareable(path));
        }
    }

    /** A command about a Harness Version. */
    abstract static class OfVersion extends EvalCommand {
        @Option(names = "--harness", required = true, paramLabel = "NAME", description = "The Harness.")
        String harness = "";

        @Option(names = "--harness-version", required = true, paramLabel = "VERSION", description = "Its Version.")
        String harnessVersion = "";

        @Mixin
        ReceiptOption receipt = new ReceiptOption();

        ObjectNode named() {
            return arguments("harness", harness, "harness_version", harnessVersion);
        }
    }

    @Command(
            name = "validate",
            description = "Check a harness and list what would be sent, without the hub.",
            footer = "  ropewalk harness validate --source harness")
    static final class Validate extends LocalCommand {
        @Mixin
        Source source = new Source();

        @Override
        JsonNode result() {
            HarnessFolder folder = source.folder();
            return arguments("valid", true, "run", folder.run(), "setup", folder.setup(), "files", folder.files());
        }
    }

    @Command(
            name = "submit",
            description = "Store an immutable Harness Version.",
            footer = "  ropewalk harness submit --source harness --name parser --receipt submit.json")
    static final class Submit extends EvalCommand {
        @Mixin
        Source source = new Source();

        @Option(names = "--name", required = true, paramLabel = "NAME", description = "The Harness.")
        String name = "";

        @Mixin
        ReceiptOption receipt = new ReceiptOption();

        @Override
        protected void run(HubClient hub) {
            // A receipt that is kept in the folder is no part of the harness.
            HarnessFolder folder = source.folder().without(receipt.file);
            show(Receipt.finish(
                    receipt.file,
                    hub,
                    List.of("harness", name, folder.hash()),
                    Json::object,
                    _ -> folder.submit(hub, name)));
        }
    }

    @Command(
            name = "prepare-runtime",
            description = "Run a Harness Version's setup once, and wait for it.",
            footer = "  ropewalk harness prepare-runtime --harness parser --harness-version v1 --receipt setup.json")
    static final class PrepareRuntime extends OfVersion {
        @Override
        protected void run(HubClient hub) {
            long deadline = System.nanoTime() + timeout.toNanos();
            JsonNode shown = Receipt.finish(
                    receipt.file,
                    hub,
                    List.of("runtime", named()),
                    Json::object,
                    fixed -> hub.call("harness.prepare_runtime", named().set("request_id", fixed.path("receipt"))));
            while (shown.path("state").asString().equals("preparing")) {
                if (System.nanoTime() > deadline) {
                    throw Failures.timedOut(
                            "`setup` is still running.", "It goes on; repeat this command to wait again.");
                }
                LockSupport.parkNanos(100_000_000);
                shown = hub.call("harness.get", named());
            }
            show(shown);
        }
    }

    @Command(
            name = "run",
            description = "Have the hub run a Harness Version and judge its outputs.",
            footer =
                    "  ropewalk eval run --harness parser --harness-version v1 --profile-revision REV --receipt run.json")
    static final class Start extends OfVersion {
        @Option(
                names = "--profile-revision",
                required = true,
                paramLabel = "REV",
                description = "From `eval managed-profile`.")
        String revision = "";

        @Option(
                names = "--compute-profile",
                paramLabel = "NAME",
                description = "One of the managed profile's. Default standard.")
        @Nullable
        String compute;

        @Option(names = "--group", paramLabel = "GROUP", description = "Add a trial to this Group.")
        @Nullable
        String group;

        @Override
        protected void run(HubClient hub) {
            ObjectNode start = named().setAll(arguments(
                    "benchmark",
                    scope.benchmark(),
                    "version",
                    scope.version(),
                    "profile_revision",
                    revision,
                    "compute_profile",
                    compute,
                    "group",
                    group));
            show(Receipt.finish(
                    receipt.file,
                    hub,
                    List.of("run", start),
                    Json::object,
                    fixed -> hub.call("run.start", fixed.setAll(start))));
        }
    }
}
