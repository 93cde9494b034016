package dev.ropewalk.evals.benchmarks;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Texts;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** A Case's input and expected value, which are any JSON, as they are stored and shown. */
public final class Values {
    /** The characters of each value in a list. A read of one Case gets ten times as many. */
    public static final int SHOWN = 1_000;

    private Values() {}

    public static JsonNode parse(String stored) {
        return Json.exact().readTree(stored);
    }

    public static @Nullable JsonNode parseOrNull(@Nullable String stored) {
        return stored == null ? null : parse(stored);
    }

    /** A string as it is; anything else as JSON. */
    public static String text(JsonNode value) {
        return value.isString() ? value.asString() : value.toString();
    }

    /** The value, or the start of its text and an ellipsis. */
    public static JsonNode cut(String stored, int characters) {
        JsonNode value = parse(stored);
        return stored.length() <= characters ? value : StringNode.valueOf(Texts.cut(text(value), characters));
    }

    /** A reason or a log, short and without the NUL that PostgreSQL cannot hold. */
    public static String note(String text) {
        return Texts.cut(text.replace('\0', ' ').strip(), 2_000);
    }
}
