package dev.ropewalk.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Runs the built jar as a user would, with nothing in its environment but PATH, a HOME of its own and what is given.
 *
 * @param program what to run in its place, if anything
 */
public record Jar(Path home, Path directory, Map<String, String> variables, List<String> program) {
    public static final Path FILE = Path.of("target/ropewalk.jar").toAbsolutePath();
    private static final int PATIENCE_SECONDS = 180;

    /** How a command ended. */
    public record Result(int exit, String out, String err) {
        /** Fails the test unless the command succeeded. */
        public Result ok() {
            assertThat(exit).as("exit code, with output:%n%s%s", out, err).isZero();
            return this;
        }

        public JsonNode json() {
            return Json.MAPPER.readTree(ok().out);
        }
    }

    /** A command that is under way. Closing it kills it. */
    public record Running(Process process, Path outFile, Path errFile) implements AutoCloseable {
        public Result finish() {
            process.onExit().orTimeout(PATIENCE_SECONDS, SECONDS).join();
            return new Result(process.exitValue(), read(outFile), read(errFile));
        }

        /** Waits until the command has printed a match, on either stream. */
        public String await(String regex) {
            long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
            while (true) {
                boolean hope = process.isAlive() && System.nanoTime() < deadline;
                String printed = read(outFile) + read(errFile);
                Matcher found = Pattern.compile(regex).matcher(printed);
                if (found.find()) {
                    return found.group();
                }
                assertThat(hope).as("waiting for %s in:%n%s", regex, printed).isTrue();
                LockSupport.parkNanos(20_000_000);
            }
        }

        /** Sends SIGTERM and waits for the end. */
        public Result stop() {
            process.destroy();
            return finish();
        }

        /** As {@code kill -9}. */
        public void kill() {
            process.destroyForcibly().onExit().join();
        }

        @Override
        public void close() {
            kill();
        }
    }

    /** A hub in a process of its own. Closing it kills it. */
    public record Served(Running running, URI url, String ownerKey) implements AutoCloseable {
        @Override
        public void close() {
            running.kill();
        }
    }

    /** The jar, with that folder as its home and working directory. */
    public static Jar at(Path home) {
        return new Jar(home, home, Map.of("HOME", home.toString(), "PATH", System.getenv("PATH")), List.of());
    }

    /** With one more variable. As in the launcher, ROPEWALK_JAVA_OPTS holds options for the JVM. */
    public Jar with(String variable, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(variable, value);
        return new Jar(home, directory, more, program);
    }

    /** Calling that hub with that key. */
    public Jar against(URI hub, String key) {
        return with("ROPEWALK_API_BASE", hub.resolve("/v1").toString()).with("ROPEWALK_API_KEY", key);
    }

    public Jar in(Path workingDirectory) {
        return new Jar(home, workingDirectory, variables, program);
    }

    /** A launcher or a shell, in place of Java and the jar. */
    public Jar through(String... words) {
        return new Jar(home, directory, variables, List.of(words));
    }

    public Result run(String... arguments) {
        return runWithInput("", arguments);
    }

    public Result runWithInput(String input, String... arguments) {
        try (Running running = start(arguments)) {
            try (var writer = running.process().outputWriter()) {
                writer.write(input);
            }
            return running.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Running start(String... arguments) {
        try {
            Path logs = Files.createDirectories(Path.of("target/jar-output").toAbsolutePath());
            Path out = Files.createTempFile(logs, "run", ".out");
            Path err = Files.createTempFile(logs, "run", ".err");
            ProcessBuilder command = command(arguments).redirectOutput(out.toFile());
            return new Running(command.redirectError(err.toFile()).start(), out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The process, for a test that needs its streams. */
    public ProcessBuilder command(String... arguments) {
        List<String> words = new ArrayList<>(program);
        if (program.isEmpty()) {
            words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            words.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
            words.addAll(StartupCaches.options(List.of(arguments)));
            if (variables.containsKey("ROPEWALK_JAVA_OPTS")) {
                words.addAll(List.of(variables.get("ROPEWALK_JAVA_OPTS").split(" ")));
            }
            words.addAll(List.of("-jar", FILE.toString()));
        }
        words.addAll(List.of(arguments));
        var builder = new ProcessBuilder(words).directory(directory.toFile());
        builder.environment().clear();
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().putAll(variables);
        return builder;
    }

    /** Starts a hub with its data in the usual place under the home, on a free port unless ROPEWALK_PORT names one. */
    public Served serve(String... flags) {
        List<String> words = new ArrayList<>(List.of("serve"));
        words.addAll(List.of(flags));
        Running running = with("ROPEWALK_PORT", variables.getOrDefault("ROPEWALK_PORT", "0"))
                .start(words.toArray(String[]::new));
        try {
            URI url = URI.create(running.await("(?<=serving at )\\S+(?=\\s)"));
            return new Served(running, url, read(data().resolve("owner.key")).strip());
        } catch (RuntimeException | AssertionError e) {
            running.kill();
            throw e;
        }
    }

    /** The data directory of a hub that {@link #serve} starts. */
    public Path data() {
        return home.resolve(variables.getOrDefault("ROPEWALK_DATA", ".local/share/ropewalk"));
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
