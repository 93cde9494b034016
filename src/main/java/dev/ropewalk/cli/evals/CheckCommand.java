package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.Terminal;
import dev.ropewalk.cli.WorkingTree;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.evals.Manifest;
import dev.ropewalk.client.evals.ResultsFile;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "check",
        description = "Run a command on the Cases, submit its outputs, wait for the judgments and compare.",
        footer = {
            "  ropewalk eval check --benchmark durations --version v1 --exec 'python3 app.py'",
            "  ropewalk eval check --exec 'python3 app.py' --baseline RUN --trials 3 --fail-on-regression"
        })
final class CheckCommand extends EvalCommand {
    private static final String PRINT =
            "Have it print one line {\"case\": ID, \"output\": TEXT} for each Case, and all else on standard error. --allow-partial lets Cases be missing.";

    @Option(
            names = "--exec",
            required = true,
            paramLabel = "CMD",
            description = "Reads {id, input} lines and prints {case, output} lines.")
    String exec = "";

    @Option(names = "--baseline", paramLabel = "RUN", description = "The Run or Group to compare with.")
    @Nullable
    String baseline;

    @Option(names = "--trials", paramLabel = "N", description = "How many times to run it, as one Group. Default 1.")
    int trials = 1;

    @Option(names = "--name", paramLabel = "NAME", description = "The candidate's name. Default: the git branch.")
    @Nullable
    String name;

    @Mixin
    Gate gate = new Gate();

    @Override
    protected void run(HubClient hub) {
        gate.validate();
        if (trials < 1 || trials > 100) {
            throw Failures.misconfigured("--trials cannot be " + trials + ".", "Give a number from 1 to 100.");
        }
        if (gate.failOnRegression && baseline == null) {
            throw Failures.misconfigured(
                    "--fail-on-regression has nothing to compare with.", "Name a Run with --baseline.");
        }
        ObjectNode pin = scope.pin(hub, baseline);
        if (baseline != null) {
            // A baseline of another Version is refused before the command is paid for.
            JsonNode own = hub.call("run.locate", Map.of("run", baseline));
            JsonNode named = hub.call("version_context", pin);
            if (!Stream.of("benchmark", "version")
                    .allMatch(field -> own.path(field).equals(named.path(field)))) {
                throw Problem.invalid("The baseline is of a different Version.", "Make a baseline on this one first.");
            }
        }
        List<JsonNode> standings = WorkingTree.inScratch(scratch -> submitTrials(hub, pin, scratch)).stream()
                .map(run -> judged(hub, run))
                .toList();
        JsonNode compared = baseline == null
                ? null
                : hub.call(
                        "run_compare",
                        pin.put("run", baseline)
                                .set("target", standings.getFirst().path("group")));
        var report = new CheckReport(standings, compared);
        show(report.json(), _ -> Terminal.print(report.text()));
        if (compared != null) {
            gate.apply(compared);
        }
    }

    private List<String> submitTrials(HubClient hub, JsonNode pin, Path scratch) {
        Path cases = scratch.resolve("cases.jsonl");
        Path results = scratch.resolve("results.jsonl");
        try {
            Manifest manifest;
            try (Writer out = Files.newBufferedWriter(cases)) {
                manifest = Manifest.fetch(
                        hub,
                        pin.path("benchmark").asString(),
                        pin.path("version").asString(),
                        Writer.nullWriter(),
                        each -> Io.unchecked(() -> out.append(Json.text(each)).append('\n')));
            }
            ObjectNode submission = arguments(
                    "name",
                    name != null ? name : WorkingTree.branch().orElse("candidate"),
                    "tree",
                    WorkingTree.id().orElse(null));
            List<String> runs = new ArrayList<>();
            while (runs.size() < trials) {
                int exit = new ProcessBuilder("sh", "-c", exec)
                        .redirectInput(cases.toFile())
                        .redirectOutput(results.toFile())
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start()
                        .onExit()
                        .join()
                        .exitValue();
                if (exit != 0) {
                    throw Problem.conflict(
                            "command_failed",
                            "The command exited with " + exit + " in trial " + (runs.size() + 1) + ".",
                            "Its errors are above. That trial was not submitted.");
                }
                JsonNode made = submit(hub, results, manifest, submission.deepCopy());
                submission.set("group", made.path("group"));
                runs.add(made.path("run").asString());
                var _ = hub.call("run.complete", arguments("run", runs.getLast(), "allow_partial", gate.allowPartial));
            }
            return runs;
        } catch (IOException e) {
            throw Failures.file("write", scratch, e);
        }
    }

    /** The file is the command's output, and gone by the time that its user reads a refusal. */
    private JsonNode submit(HubClient hub, Path results, Manifest manifest, ObjectNode submission) throws IOException {
        if (Files.size(results) == 0) {
            throw Problem.invalid("The command printed nothing.", PRINT);
        }
        try {
            return new ResultsFile(results, manifest).submit(hub, gate.allowPartial, submission);
        } catch (Problem e) {
            if (!e.getMessage().startsWith(results.toString())) {
                throw e;
            }
            throw new Problem(
                            e.status(),
                            e.code(),
                            e.getMessage().replace(results.toString(), "The command's output"),
                            PRINT)
                    .with("faults", e.details().get("faults"));
        }
    }

    /** It waits for as long as the judging moves. */
    private JsonNode judged(HubClient hub, String run) {
        JsonNode before = Json.object();
        while (true) {
            JsonNode now = await(hub, run, timeout);
            if (!isUnderWay(now)) {
                return now;
            }
            if (now.path("pending").equals(before.path("pending"))) {
                throw stillUnderWay(now);
            }
            before = now;
        }
    }
}
