package dev.ropewalk.runner;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Arguments;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Shapes;
import dev.ropewalk.core.Texts;
import dev.ropewalk.runner.hosts.AgentHost;
import dev.ropewalk.runner.hosts.AnyCommand;
import dev.ropewalk.teams.Teammate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * The runner's settings. Only here can a command line, a path or a permission be named.
 *
 * @param stall how long a process may print nothing
 * @param grace how long an agent may linger once it has delivered or printed its result
 */
public record RunnerFile(
        int maxParallel,
        @Nullable String setup,
        @Nullable String verify,
        @Nullable String base,
        boolean confine,
        Duration stall,
        Duration grace,
        Map<String, Program> runtimes) {

    /** A runtime: its host, and the words before and after those that the host's description gives. */
    record Program(AgentHost host, List<String> command, List<String> arguments) {}

    record Written(
            @Arg(min = 1, max = 500) @Nullable Integer maxParallel,
            @Arg(max = 10_000) @Nullable String setup,
            @Arg(max = 10_000) @Nullable String verify,
            @Nullable String base,
            @Nullable Boolean confine,
            @Arg(min = 1) @Nullable Integer stallSeconds,
            @Nullable Integer graceSeconds,
            @Nullable Map<String, WrittenRuntime> runtimes) {}

    record WrittenRuntime(
            @Arg(max = 10_000) @Nullable List<String> command,
            @Arg(max = 10_000) @Nullable List<String> arguments) {}

    /** Without a file, all is as usual. */
    public static RunnerFile read(@Nullable Path file, Environment env) {
        Written written = parse(file);
        Path folder = file == null ? Path.of("") : file.toAbsolutePath().resolveSibling("");
        Map<String, WrittenRuntime> named = requireNonNullElse(written.runtimes(), Map.of());
        Map<String, Program> runtimes = new TreeMap<>();
        named.forEach((name, runtime) -> runtimes.put(name, program(name, runtime, folder, env)));
        AgentHost.BUILT_IN.forEach((name, host) -> {
            if (!named.containsKey(name)) {
                locate(host.program(), folder, env)
                        .ifPresent(found -> runtimes.put(name, new Program(host, List.of(found), List.of())));
            }
        });
        if (runtimes.isEmpty()) {
            throw Failures.misconfigured(
                    "There is no agent program to run: none of claude, codex, gemini and opencode is on the PATH.",
                    "Install one, or name a command under [runtimes.NAME] in runner.toml.");
        }
        return new RunnerFile(
                requireNonNullElse(written.maxParallel(), 4),
                written.setup(),
                written.verify(),
                written.base(),
                requireNonNullElse(
                        written.confine(), System.getProperty("os.name").equals("Linux")),
                Duration.ofSeconds(requireNonNullElse(written.stallSeconds(), 1_200)),
                Duration.ofSeconds(requireNonNullElse(written.graceSeconds(), 30)),
                runtimes);
    }

    private static Written parse(@Nullable Path file) {
        String text = file == null ? "" : TextFiles.read(file).replaceFirst("^\uFEFF", "");
        try {
            return Json.MAPPER.treeToValue(
                    Arguments.checked(Shapes.of(Written.class), new TomlMapper().readTree(text)), Written.class);
        } catch (JacksonException e) {
            throw Failures.misconfigured(
                    file + " is not TOML: " + e.getOriginalMessage()
                            + (e.getLocation() == null
                                    ? ""
                                    : ", at line " + e.getLocation().getLineNr()) + ".",
                    "docs/teams.md has an example.");
        } catch (Problem e) {
            throw Failures.misconfigured("In " + file + ": " + e.getMessage(), e.next());
        }
    }

    private static Program program(String name, WrittenRuntime written, Path folder, Environment env) {
        AgentHost builtIn = AgentHost.BUILT_IN.get(name);
        List<String> command = new ArrayList<>(
                requireNonNullElse(written.command(), builtIn == null ? List.of() : List.of(builtIn.program())));
        if (command.isEmpty() || !name.matches(Teammate.RUNTIME)) {
            throw Failures.misconfigured(
                    "The runtime " + Texts.quote(name)
                            + " needs a `command`, and a name of lower-case letters, digits and dashes.",
                    "For example: [runtimes.mine] command = [\"/opt/agent/run\"]");
        }
        String program = command.getFirst();
        command.set(
                0,
                locate(program, folder, env)
                        .orElseThrow(() -> Failures.misconfigured(
                                "The runtime " + name + " needs " + Texts.quote(program)
                                        + ", which is missing or not executable.",
                                "Give its path, absolute or from the runner's file.")));
        return new Program(
                builtIn == null ? new AnyCommand(program) : builtIn,
                List.copyOf(command),
                requireNonNullElse(written.arguments(), List.of()));
    }

    /** Found once, at the start, so that nothing in a worktree can stand in for it. */
    private static Optional<String> locate(String program, Path folder, Environment env) {
        Stream<Path> places = program.contains("/")
                ? Stream.of(folder.resolve(program))
                : Arrays.stream(env.get("PATH").orElse("").split(":", -1))
                        .map(entry -> Path.of(entry, program))
                        .filter(Path::isAbsolute);
        return places.filter(place -> Files.isRegularFile(place) && Files.isExecutable(place))
                .findFirst()
                .map(place -> place.toAbsolutePath().normalize().toString());
    }
}
