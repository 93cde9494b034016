package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Shape;
import dev.ropewalk.work.Check;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a form as an operation's arguments, by the operation's own {@link Shape}.
 *
 * <p>A list is several fields of one name, or lines of one; with the name {@code labels:commas}, commas part it too. A
 * list of checks is a list of their {@link #line}s. An empty field clears what can be cleared. A field that still has the hash
 * given in {@code was:NAME} is left out, so that a text which a form cannot show exactly is not changed by accident.
 */
public final class Forms {
    private static final String EXECUTABLES = "executables/";

    private Forms() {}

    /** A check as a line of a form: a reported name, a file under {@code executables/}, or JSON. */
    public static String line(Check check) {
        return switch (check.type()) {
            case REPORTED -> check.label();
            case EXECUTABLE -> EXECUTABLES + check.label();
            case EVAL -> Json.text(check);
        };
    }

    /** The value of a {@code was:NAME} field. */
    public static String fingerprint(String text) {
        return Hashes.sha256(text.strip().lines().collect(joining("\n")));
    }

    static ObjectNode arguments(Operation operation, Map<String, List<String>> form) {
        ObjectNode arguments = Json.object();
        for (Shape.Field field : operation.input().fields().values()) {
            String name = field.name();
            List<String> commas = form.get(name + ":commas");
            List<String> values = commas != null ? commas : form.get(name);
            String text = values == null ? "" : String.join("\n", values).replace("\r\n", "\n");
            if (values == null || form.getOrDefault("was:" + name, List.of()).contains(fingerprint(text))) {
                continue;
            }
            if (!text.isBlank() || (field.shape() instanceof Shape.Text shape && shape.mayBeEmpty())) {
                arguments.set(name, value(field.shape(), commas != null ? text.replace(',', '\n') : text));
            } else if (canClear(operation, name)) {
                arguments.withArrayProperty("clear").add(name);
            }
        }
        form.getOrDefault(Operation.REQUEST_ID, List.of()).stream()
                .filter(_ -> operation.isCommand())
                .forEach(id -> arguments.put(Operation.REQUEST_ID, id));
        return arguments;
    }

    /** What does not parse stays text, for the operation to refuse in its own words. */
    public static Object number(String typed) {
        String word = typed.strip();
        if (word.matches("-?\\d{1,18}")) {
            return Long.valueOf(word);
        }
        return word.matches("-?\\d*\\.?\\d+") ? Double.valueOf(word) : word;
    }

    private static JsonNode value(Shape shape, String text) {
        String word = text.strip();
        return Json.tree(
                switch (shape) {
                    case Shape.Whole _, Shape.Decimal _ -> number(word);
                    // A ticked box follows the hidden field that stands for an unticked one.
                    case Shape.Flag _ -> word.endsWith("true");
                    case Shape.ListOf list ->
                        lines(text).map(line -> value(list.item(), line)).toList();
                    case Shape.Struct _ when word.startsWith("{") -> Json.parseRequest(word.getBytes(UTF_8));
                    case Shape.Struct _ ->
                        Check.named(
                                word.startsWith(EXECUTABLES) ? Check.Type.EXECUTABLE : Check.Type.REPORTED,
                                word.replaceFirst("^" + EXECUTABLES, ""));
                    case Shape.Text plain -> plain.mayBeEmpty() || text.contains("\n") ? text : word;
                    default -> word;
                });
    }

    private static Stream<String> lines(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty());
    }

    private static boolean canClear(Operation operation, String name) {
        Shape.Field clear = operation.input().fields().get("clear");
        return clear != null
                && clear.shape() instanceof Shape.ListOf(Shape.Choice fields, int _)
                && fields.words().contains(name);
    }
}
