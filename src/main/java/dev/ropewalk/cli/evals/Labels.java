package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A result as labelled lines, for people. */
final class Labels {
    private Labels() {}

    static String of(JsonNode result) {
        var text = new StringBuilder();
        add(text, result, "");
        return text.toString().stripTrailing();
    }

    private static void add(StringBuilder text, JsonNode object, String indent) {
        int width =
                object.propertyNames().stream().mapToInt(String::length).max().orElse(0) + 2;
        object.forEachEntry((name, value) -> {
            String label = indent + Terminal.line(name);
            if (value.isObject() || value.valueStream().anyMatch(JsonNode::isObject)) {
                text.append(label).append('\n');
                (value.isObject() ? Stream.of(value) : value.valueStream()).forEach(item -> {
                    add(text, item, indent + "  ");
                    text.append(value.isArray() ? "\n" : "");
                });
            } else {
                String shown = value.isArray() ? Table.cell(value) : value.asString("");
                text.append(label)
                        .repeat(' ', width - name.length())
                        .append(shown.replace("\n", "\n" + indent + " ".repeat(width)))
                        .append('\n');
            }
        });
    }
}
