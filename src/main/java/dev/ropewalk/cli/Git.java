package dev.ropewalk.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs the user's git in one folder.
 *
 * @param variables added to the environment, where other users of the machine cannot read a key
 */
record Git(Path folder, Map<String, String> variables) {
    Git with(String variable, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(variable, value);
        return new Git(folder, more);
    }

    /** What git printed, less its last line feed. Its errors go to the terminal. */
    String run(String... arguments) {
        return runWithInput("", arguments);
    }

    /** Input and output are Latin-1, a character for each byte, so that any file's name survives. */
    String runWithInput(String input, String... arguments) {
        return start(input, ProcessBuilder.Redirect.INHERIT, arguments)
                .orElseThrow(() ->
                        Problem.conflict("git_failed", "`git " + arguments[0] + "` failed.", "Its reason is above."));
    }

    /** Nothing if git fails. */
    Optional<String> ask(String... arguments) {
        return start("", ProcessBuilder.Redirect.DISCARD, arguments);
    }

    private Optional<String> start(String input, ProcessBuilder.Redirect errors, String... arguments) {
        var builder = new ProcessBuilder(
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
        builder.directory(folder.toFile()).redirectError(errors).environment().putAll(variables);
        try {
            Process git = builder.start();
            try (OutputStream stdin = git.getOutputStream()) {
                stdin.write(input.getBytes(ISO_8859_1));
            }
            String output = new String(git.getInputStream().readAllBytes(), ISO_8859_1).replaceFirst("\n\\z", "");
            return git.onExit().join().exitValue() == 0 ? Optional.of(output) : Optional.empty();
        } catch (IOException e) {
            throw Failures.misconfigured("Could not run git: " + e.getMessage(), "Install git 2.31 or later.");
        }
    }

    /** Output as people read it. */
    static String text(String output) {
        return new String(output.getBytes(ISO_8859_1), UTF_8);
    }
}
