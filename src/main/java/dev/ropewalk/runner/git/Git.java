package dev.ropewalk.runner.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The runner's own git, in one folder. It runs none of the repository's hooks, which an agent could have written. */
record Git(Path folder, Map<String, String> variables) {
    private static final List<String> PREFIX = List.of(
            "git",
            "-c",
            "core.hooksPath=/dev/null",
            "-c",
            "core.fsmonitor=false",
            "-c",
            "commit.gpgSign=false",
            "-c",
            "gc.auto=0",
            "-c",
            "maintenance.auto=false");

    record Result(boolean ok, String output) {}

    Git in(Path other) {
        return new Git(other, variables);
    }

    Git with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Git(folder, all);
    }

    String run(String... arguments) {
        Result result = attempt(arguments);
        if (!result.ok()) {
            throw Problem.conflict(
                    "git_failed",
                    "`git " + arguments[0] + "` failed in " + folder + ": " + Texts.cut(result.output(), 2_000),
                    "Mend that in the runner's checkout.");
        }
        return result.output();
    }

    boolean succeeds(String... arguments) {
        return attempt(arguments).ok();
    }

    /** The commit that a name stands for. */
    Optional<String> commit(String name) {
        Result result = attempt("rev-parse", "-q", "--verify", "--end-of-options", name + "^{commit}");
        return result.ok() ? result.output().lines().reduce((_, last) -> last) : Optional.empty();
    }

    Result attempt(String... arguments) {
        var builder = new ProcessBuilder(
                        Stream.concat(PREFIX.stream(), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(variables);
        try {
            Process git = builder.start();
            git.getOutputStream().close();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
            return new Result(git.waitFor() == 0, output);
        } catch (IOException e) {
            throw Failures.misconfigured(
                    "Could not run git in " + folder + ": " + e.getMessage(),
                    "Install git 2.31 or later, and check the folder.");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
