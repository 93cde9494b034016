package dev.ropewalk.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.ropewalk.cli.ThisProgram;
import dev.ropewalk.client.Environment;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One member's key and checkout, and an environment in which none of the user's own logins or git settings count. */
record Desk(String name, Path checkout, Environment env, HubClient hub) {
    static Desk ofOwner(Path folder, Path data) {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.keySet().removeIf(name -> name.matches("(?i)ROPEWALK_.*|GIT_.*|.*_PROXY"));
        Stream.of("CONFIG", "DATA", "STATE").forEach(kind -> variables.put("XDG_" + kind + "_HOME", folder + "/xdg"));
        variables.putAll(Map.of(
                "ROPEWALK_DATA", data.toString(),
                "GIT_CONFIG_GLOBAL", "/dev/null",
                "GIT_CONFIG_NOSYSTEM", "1",
                "PYTHONDONTWRITEBYTECODE", "1",
                "EMAIL", "demo@ropewalk.invalid"));
        return of("owner", folder, variables);
    }

    private static Desk of(String name, Path folder, Map<String, String> variables) {
        variables.putAll(Map.of("GIT_AUTHOR_NAME", name, "GIT_COMMITTER_NAME", name));
        var env = new Environment(variables);
        var hub = new HubClient(Target.find(env, null, Stage.PROJECT, Target.User.PERSON), Duration.ofMinutes(1));
        return new Desk(name, Io.unchecked(() -> Files.createDirectory(folder.resolve(name))), env, hub);
    }

    /** The desk of another member, with a clone of the hub's repository. */
    Desk another(String member, String key) {
        Map<String, String> variables = new HashMap<>(env.variables());
        variables.put("ROPEWALK_API_KEY", key);
        Desk desk = of(member, checkout.resolve("..").normalize(), variables);
        desk.run("git", "clone", "-q", hub.gitUrl(), ".");
        return desk;
    }

    @CanIgnoreReturnValue
    JsonNode call(String operation, Object arguments) {
        return hub.call(operation, arguments);
    }

    boolean has(String program) {
        return Stream.of(env.get("PATH").orElse("").split(":", -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    /** Runs a command of Ropewalk's own that prints JSON. */
    @CanIgnoreReturnValue
    JsonNode ropewalk(String... arguments) {
        return Json.MAPPER.readTree(run(Stream.concat(ThisProgram.command().stream(), Stream.of(arguments))
                .toArray(String[]::new)));
    }

    /** What the program printed. If it fails, so does this. */
    @CanIgnoreReturnValue
    String run(String... command) {
        Path errors = checkout.resolveSibling(name + ".err");
        var builder = new ProcessBuilder(command).directory(checkout.toFile()).redirectError(errors.toFile());
        builder.environment().clear();
        builder.environment().putAll(env.variables());
        builder.environment().putAll(hub.gitVariables());
        return Io.unchecked(() -> {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.onExit().join().exitValue() != 0) {
                throw Problem.conflict(
                        "command_failed",
                        "`" + String.join(" ", List.of(command)) + "` failed: "
                                + Texts.cut((new String(Files.readAllBytes(errors), UTF_8) + output).strip(), 600),
                        "Mend that, and start the demo again.");
            }
            return output;
        });
    }
}
