package dev.ropewalk.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Io;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Runs git in one folder.
 *
 * @param variables its whole environment, where other users of the machine cannot read a key
 * @param settings each as {@code name=value}, above the user's own configuration
 */
public record Git(Path folder, Map<String, String> variables, List<String> settings) {
    /** How it ended. Its output, {@code bytes}, is in Latin-1, a character for each byte, so that any file's name survives. */
    public record Result(boolean ok, String bytes, String errors) {
        /** All that it printed, for people. */
        public String account() {
            return (text(bytes) + errors).strip();
        }

        /** The output of a command with {@code -z}, in Latin-1. */
        public List<String> names() {
            return bytes.isEmpty() ? List.of() : List.of(bytes.split("\0"));
        }

        private String output() {
            return text(bytes).replaceFirst("\n\\z", "");
        }
    }

    /** As the user would run it there. */
    public static Git at(Path folder) {
        return new Git(folder, System.getenv(), List.of());
    }

    /** A name from {@link Result#names}, as people read it. */
    public static String text(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    public Git in(Path other) {
        return new Git(other, variables, settings);
    }

    public Git with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Git(folder, all, settings);
    }

    /** The variables that let it commit as {@code ropewalk COMMAND}; none if it has been told who the user is. */
    public Map<String, String> standIn(String command) {
        String name = "ropewalk " + command;
        String email = command + "@ropewalk.invalid";
        return succeeds("var", "GIT_COMMITTER_IDENT") && succeeds("var", "GIT_AUTHOR_IDENT")
                ? Map.of()
                : Map.of(
                        "GIT_AUTHOR_NAME", name,
                        "GIT_AUTHOR_EMAIL", email,
                        "GIT_COMMITTER_NAME", name,
                        "GIT_COMMITTER_EMAIL", email);
    }

    /** What it printed, less the last line feed. A failure is a {@link Problem}. */
    public String run(String... arguments) {
        return require("", arguments).output();
    }

    /** Nothing if it fails. */
    public Optional<String> ask(String... arguments) {
        return Optional.of(attempt(arguments)).filter(Result::ok).map(Result::output);
    }

    public boolean succeeds(String... arguments) {
        return attempt(arguments).ok();
    }

    /** The commit that a name stands for. */
    public Optional<String> commit(String name) {
        return ask("rev-parse", "-q", "--verify", "--end-of-options", name + "^{commit}");
    }

    public Result attempt(String... arguments) {
        return execute("", arguments);
    }

    /** Runs it on that input, in Latin-1. A failure is a {@link Problem}. */
    public Result require(String input, String... arguments) {
        Result result = execute(input, arguments);
        if (!result.ok()) {
            throw Problem.conflict(
                    "git_failed",
                    "`git " + arguments[0] + "` failed in " + folder + ":\n" + Texts.cut(result.account(), 2_000),
                    "Mend that, and try again.");
        }
        return result;
    }

    private Result execute(String input, String... arguments) {
        List<String> words = new ArrayList<>(List.of("git"));
        settings.forEach(setting -> words.addAll(List.of("-c", setting)));
        words.addAll(List.of(arguments));
        var builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().keySet().retainAll(variables.keySet());
        // A value that is inherited unchanged keeps its bytes, which need not be text.
        variables.forEach((name, value) -> {
            if (!value.equals(System.getenv(name))) {
                builder.environment().put(name, value);
            }
        });
        try {
            Process git = builder.start();
            var errors = CompletableFuture.supplyAsync(
                    () -> Io.unchecked(git.errorReader(UTF_8)::readAllAsString),
                    Thread.ofPlatform().daemon()::start);
            try (OutputStream stdin = git.getOutputStream()) {
                stdin.write(input.getBytes(ISO_8859_1));
            }
            String bytes = git.inputReader(ISO_8859_1).readAllAsString();
            String said = errors.join();
            return new Result(git.onExit().join().exitValue() == 0, bytes, said);
        } catch (IOException e) {
            throw Failures.misconfigured(
                    "Could not run git in " + folder + ": " + e.getMessage(),
                    "Install git 2.31 or later, and check the folder.");
        }
    }
}
