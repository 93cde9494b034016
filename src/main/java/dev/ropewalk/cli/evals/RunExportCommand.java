package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Progress;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.client.evals.Report;
import dev.ropewalk.core.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Its {@code --format} is not that of the other commands, so it is no {@link dev.ropewalk.cli.ClientCommand}. */
@Command(
        name = "export",
        description = "Print every observation of a Run, other than those of held-out Cases.",
        sortOptions = false,
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk run export --run RUN --format junit > evals.xml")
final class RunExportCommand implements Callable<Integer> {
    @Option(names = "--run", required = true, paramLabel = "RUN", description = "The Run.")
    String run = "";

    @Option(names = "--format", paramLabel = "csv|jsonl|junit", description = "Default jsonl.")
    Report format = Report.JSONL;

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(names = "--project", paramLabel = "KEY", description = "The project (ROPEWALK_PROJECT).")
    @Nullable
    String project;

    @Option(names = "--profile", paramLabel = "NAME", description = "The login (ROPEWALK_PROFILE).")
    @Nullable
    String profile;

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long to wait for each call.")
    Duration timeout = Duration.ofMinutes(2);

    @Override
    public Integer call() {
        var hub = new HubClient(Target.find(Environment.ofProcess(), profile, project, Target.User.PERSON), timeout);
        JsonNode standing = hub.call("run_get", scope.pin(hub, run).put("run", run));
        ObjectNode request = Json.object().put("run", run);
        try (var out = new Printer();
                var progress = new Progress("Exporting")) {
            do {
                JsonNode page = hub.call("run.export", request);
                out.write(request.has("offset") ? "" : format.head(run));
                for (JsonNode observation : page.path("observations")) {
                    out.write(format.line(observation));
                }
                out.flush();
                request.set("offset", page.get("next_offset"));
                progress.show(
                        page.path("next_offset").asLong(0),
                        standing.path("cases").asLong());
            } while (request.hasNonNull("offset"));
            out.write(format.foot());
        } catch (IOException e) {
            throw Failures.file("write", Path.of("stdout"), e);
        }
        if (standing.has("held_out")) {
            Terminal.note(standing.at("/held_out/cases") + " held-out Cases are left out.");
        }
        return ExitCode.DONE;
    }
}
