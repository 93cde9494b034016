package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Release;
import dev.ropewalk.testing.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Types a guide's commands into bash, with an install on the PATH, and fills in the blanks as a person would. */
final class Reader implements AutoCloseable {
    private static final Pattern PRINTED = Pattern.compile("\"(\\w+)\" ?: ?\"([^\"]*)\"");
    private static final Pattern BLANK_FIELD = Pattern.compile("\"(\\w+)\": \"\\w*…\"");
    private static final Pattern BLANK_WORD = Pattern.compile("(?<= )(RUN|GROUP|REV)\\b");

    private final int port = Scratch.freePort();
    private final Path home;
    private final Jar shell;
    private final Map<String, String> printed = new HashMap<>();
    private final List<Jar.Running> terminals = new ArrayList<>();
    private boolean hasRunner;

    Reader(Path home) {
        this.home = home;
        // The user's own PATH could hold a real agent, and nothing here may open a browser.
        shell = Jar.at(home)
                .with("PATH", home + "/bin:/usr/bin:/bin")
                .with("ROPEWALK_PORT", String.valueOf(port))
                .through("bash", "-e", "-o", "pipefail", "-c");
        shell.run(
                        """
                        mkdir bin checkout && touch state && cp -R "$1" checkout/
                        ln -s "$0" bin/ && ln -s "$0" checkout/ && ln -s /bin/true bin/xdg-open
                        git config --global user.name reader && git config --global user.email reader@example.com
                        """,
                        Release.launcher().toString(),
                        Path.of("examples").toAbsolutePath().toString())
                .ok();
        type("cd checkout");
    }

    void type(String shown) {
        String command = fill(shown);
        if (command.matches("(?s)(\\./)?ropewalk (serve|demo|runner)\\b.*")) {
            terminals.add(shell.start(". ~/state; exec " + command));
            terminals.getLast().await("serving at|Ready in");
            hasRunner |= command.contains("ropewalk runner");
        } else if (command.startsWith("ropewalk recover")) {
            // The guide says to stop the hub first.
            close();
            run(command);
        } else if (hasRunner) {
            // What its agents do takes a few seconds.
            Eventually.holds(() -> run(command));
        } else {
            run(command);
        }
    }

    private void run(String command) {
        Jar.Result result =
                shell.run(". ~/state\n{ " + command + "\n} || exit\n{ export -p; printf 'cd %q' \"$PWD\"; } >~/state");
        assertThat(result.exit())
                .as("%s%n%s%s", command, result.out(), result.err())
                .isZero();
        PRINTED.matcher(result.out()).results().forEach(field -> printed.put(field.group(1), field.group(2)));
    }

    /** A blank such as RUN or "s_…" gets what was last printed under its name. */
    private String fill(String command) {
        String here = command.replace("127.0.0.1:7420", "127.0.0.1:" + port).replace(" /tmp/", " " + home + "/");
        String fields = BLANK_FIELD.matcher(here).replaceAll(blank -> "\"$1\": \"" + last(blank.group(1)) + "\"");
        return BLANK_WORD
                .matcher(fields)
                .replaceAll(blank -> last(
                        switch (blank.group()) {
                            case "RUN" -> "run";
                            case "GROUP" -> "group";
                            default -> "profile_revision";
                        }))
                .replace(" DIR", " ~/.local/share/ropewalk")
                .replace(" PATH", " examples/shortener");
    }

    private String last(String field) {
        assertThat(printed).as("what earlier commands printed").containsKey(field);
        return Matcher.quoteReplacement(printed.get(field));
    }

    @Override
    public void close() {
        terminals.reversed().forEach(Jar.Running::stop);
    }
}
