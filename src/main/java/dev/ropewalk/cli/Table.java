package dev.ropewalk.cli;

import dev.ropewalk.core.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Prints JSON objects as aligned columns. The last column is never cut, so free text belongs there. */
public final class Table {
    private static final int WIDEST_CELL = 40;

    private Table() {}

    /** Prints those fields of each item under their names. A column that is empty throughout is left out. */
    public static void print(JsonNode items, String... fields) {
        if (items.isEmpty()) {
            Terminal.note("There are none.");
            return;
        }
        List<String> shown = Arrays.stream(fields)
                .filter(field -> items.valueStream()
                        .anyMatch(item -> !cell(item.path(field)).isEmpty()))
                .toList();
        List<StringBuilder> lines = new ArrayList<>();
        for (int row = 0; row <= items.size(); row++) {
            lines.add(new StringBuilder());
        }
        for (String field : shown) {
            boolean last = field.equals(shown.getLast());
            List<String> cells = new ArrayList<>(List.of(field.toUpperCase(Locale.ROOT)));
            items.forEach(
                    item -> cells.add(last ? cell(item.path(field)) : Texts.cut(cell(item.path(field)), WIDEST_CELL)));
            int width = cells.stream().mapToInt(String::length).max().orElse(0);
            for (int row = 0; row < cells.size(); row++) {
                lines.get(row)
                        .append(cells.get(row))
                        .repeat(' ', last ? 0 : width + 2 - cells.get(row).length());
            }
        }
        Terminal.print(
                lines.stream().map(line -> line.toString().stripTrailing()).collect(Collectors.joining("\n")));
    }

    /** Prints those fields of one object, each on a line after its name. Empty ones are left out. */
    public static void fields(JsonNode object, String... fields) {
        for (String field : fields) {
            String value = cell(object.path(field));
            if (!value.isEmpty()) {
                Terminal.print("%-14s %s".formatted(field.replace('_', ' '), value));
            }
        }
    }

    /** A value on one line: a list by its items, and an object by its name or id. */
    public static String cell(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Table::cell).collect(Collectors.joining(", "));
        }
        if (value.isObject()) {
            return cell(value.has("name") ? value.path("name") : value.path("id"));
        }
        return value.isMissingNode() || value.isNull() ? "" : Terminal.line(value.asString());
    }
}
