package dev.ropewalk.client.imports;

import dev.ropewalk.core.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A source's object. A reader takes the fields that it knows, and whatever is left over is kept with the task. */
final class Entries {
    private final Map<String, JsonNode> left = new TreeMap<>();
    private final String where;

    Entries(String where, JsonNode object) {
        if (!object.isObject()) {
            throw Problem.invalid(where + " is not an object with a task's fields.", Sources.MEND);
        }
        this.where = where;
        object.forEachEntry(left::put);
    }

    /** A draft with that id, and this object's title. */
    Draft draft(String id) {
        return new Draft(where, id, text("title"));
    }

    JsonNode take(String name) {
        JsonNode value = left.remove(name);
        return value == null ? MissingNode.getInstance() : value;
    }

    /** Empty if the field is missing. */
    String text(String name) {
        return text(take(name));
    }

    /** A list's items; a single value counts as a list of one. */
    List<JsonNode> items(String name) {
        JsonNode value = take(name);
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(item -> !item.isMissingNode() && !item.isNull())
                .toList();
    }

    List<String> texts(String name) {
        return items(name).stream()
                .map(Entries::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    void keepTheRest(Draft draft) {
        left.forEach((name, value) -> draft.otherField(name, text(value)));
    }

    static String text(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Entries::text).collect(Collectors.joining(", "));
        }
        if (value.isObject()) {
            return value.isEmpty() ? "" : value.toString();
        }
        if (value.isNumber()) {
            return Words.id(value.asString());
        }
        return value.isMissingNode() || value.isNull() ? "" : value.asString().strip();
    }
}
