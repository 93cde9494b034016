package dev.ropewalk.cli;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.node.ObjectNode;

/** Prints results on stdout and all else on stderr. Users' text stays text: it cannot move the cursor or reorder a line. */
public final class Terminal {
    private static final String STEERING = "\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069";
    private static final Pattern UNSAFE = Pattern.compile("[\\x00-\\x08\\x0b-\\x1f" + STEERING + "]");
    private static final Pattern UNSAFE_IN_JSON = Pattern.compile("[" + STEERING + "]");

    private Terminal() {}

    /** Prints a result, which may have several lines. */
    public static void print(String text) {
        System.out.println(safe(text));
    }

    /** Prints what is not the result: a hint, a warning, a sign of progress. */
    public static void note(String text) {
        System.err.println(safe(text));
    }

    public static void json(Object result) {
        var layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withArrayIndenter(new DefaultIndenter());
        System.out.println(escaped(Json.MAPPER.writer().with(layout).writeValueAsString(result)));
    }

    /** The text, made safe and put on one line. */
    public static String line(String text) {
        return safe(text).replace('\n', ' ').replace('\t', ' ');
    }

    /** The same JSON, with the control characters that JSON allows in a string written as escapes. */
    public static String escaped(String json) {
        return UNSAFE_IN_JSON
                .matcher(json)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    static void problem(Problem problem, CommandSpec command) {
        if (command.userObject() instanceof ClientCommand client && client.wantsJson()) {
            ObjectNode reply = problem.toJson("");
            ObjectNode error = reply.withObjectProperty("error").without("request_id");
            if (!(client instanceof CallCommand)) {
                error.put("message", Rewording.message(problem, command)).put("next", Rewording.next(problem, command));
            }
            System.err.println(escaped(Json.text(reply)));
        } else {
            note("ropewalk: " + Rewording.message(problem, command) + " (" + problem.code() + ")\n"
                    + Rewording.next(problem, command));
        }
    }

    private static String safe(String text) {
        return UNSAFE.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }
}
