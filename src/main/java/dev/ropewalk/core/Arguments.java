package dev.ropewalk.core;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Checks a call's arguments against their {@link Shape}, so that no operation checks a type or a size itself. */
public final class Arguments {
    private static final String NEXT = "Correct it and call again; nothing was changed.";
    private static final int LONGEST_KEY = 200;

    private Arguments() {}

    /** The arguments without the optional ones given as null or "", which models send to mean "absent". */
    public static ObjectNode checked(Shape.Struct shape, JsonNode arguments) {
        if (!arguments.isObject()) {
            throw Problem.invalid("The arguments must be a JSON object.", NEXT);
        }
        return struct(shape, arguments, "");
    }

    private static JsonNode check(Shape shape, JsonNode value, String path) {
        return switch (shape) {
            case Shape.Text text -> text(text, value, path);
            case Shape.Whole(long min, long max) -> {
                expect(value.canConvertToExactIntegral() && value.canConvertToLong(), path, "must be a whole number");
                if (value.asLong() < min || value.asLong() > max) {
                    throw fault(path, "must be from " + min + " to " + max);
                }
                yield JsonNodeFactory.instance.numberNode(value.asLong());
            }
            case Shape.Decimal _ -> {
                expect(
                        value.isNumber() && Double.isFinite(value.numberValue().doubleValue()),
                        path,
                        "must be a number");
                yield value;
            }
            case Shape.Flag _ -> {
                expect(value.isBoolean(), path, "must be true or false");
                yield value;
            }
            case Shape.Time _ -> time(value, path);
            case Shape.Binary _ -> binary(value, path);
            case Shape.Choice choice -> {
                String word = value.isString() ? choice.spellings().get(value.asString()) : null;
                if (word == null) {
                    throw fault(path, "must be one of " + String.join(", ", choice.words()));
                }
                yield StringNode.valueOf(word);
            }
            case Shape.ListOf list -> list(list, value, path);
            case Shape.MapOf map -> map(map, value, path);
            case Shape.Struct struct -> {
                expect(value.isObject(), path, "must be an object");
                yield struct(struct, value, path + ".");
            }
            case Shape.Opaque(boolean objectOnly, int maxBytes) -> {
                expect(!objectOnly || value.isObject(), path, "must be an object");
                expect(Json.bytes(value).length <= maxBytes, path, "must be at most " + maxBytes + " bytes of JSON");
                yield value;
            }
        };
    }

    private static ObjectNode struct(Shape.Struct shape, JsonNode given, String prefix) {
        ObjectNode kept = Json.object();
        for (Map.Entry<String, JsonNode> entry : given.properties()) {
            Shape.Field field = shape.fields().get(entry.getKey());
            if (field == null) {
                throw unknown(shape, prefix, entry.getKey());
            }
            if (!isAbsent(entry.getValue(), field.shape())) {
                kept.set(field.name(), check(field.shape(), entry.getValue(), prefix + field.name()));
            }
        }
        for (Shape.Field field : shape.fields().values()) {
            if (field.required() && !kept.has(field.name())) {
                throw Problem.invalidField(prefix + field.name(), "is required", (field.doc() + " " + NEXT).strip());
            }
        }
        return kept;
    }

    /** Whether a value is one of the two ways to leave an argument out. */
    public static boolean isAbsent(JsonNode value) {
        return value.isNull() || (value.isString() && value.asString().isEmpty());
    }

    private static boolean isAbsent(JsonNode value, Shape shape) {
        return (shape instanceof Shape.Text text && text.mayBeEmpty()) ? value.isNull() : isAbsent(value);
    }

    private static Problem unknown(Shape.Struct shape, String prefix, String name) {
        String nearest = Texts.nearest(name, shape.fields().keySet()).orElse(null);
        return Problem.invalidField(
                        prefix + Texts.cut(name, 80),
                        nearest == null ? "is not an argument" : "is not an argument; the nearest is `" + nearest + "`",
                        "Rename it or leave it out; nothing was changed.")
                .with("nearest", nearest);
    }

    private static JsonNode text(Shape.Text shape, JsonNode value, String path) {
        expect(value.isString() || (shape.orNumber() && value.isIntegralNumber()), path, "must be a string");
        String text = value.asString();
        if (text.length() > shape.max() && text.codePointCount(0, text.length()) > shape.max()) {
            throw Problem.invalidField(
                    path, "is longer than " + shape.max() + " characters", "Shorten it; nothing was changed.");
        }
        expect(shape.mayBeEmpty() || !text.isBlank(), path, "must not be blank");
        storable(text, path);
        Pattern pattern = shape.pattern();
        if (pattern != null && !pattern.matcher(text).matches()) {
            throw Problem.invalidField(path, "cannot be " + Texts.quote(text), "It takes: " + shape.meaning());
        }
        return StringNode.valueOf(text);
    }

    /** PostgreSQL cannot hold NUL, and half a surrogate pair has no UTF-8 form; either would be stored wrong. */
    private static void storable(String text, String path) {
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (point == 0 || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
                throw fault(path, "holds a NUL character or half of a surrogate pair, at position " + (i + 1));
            }
            i += Character.charCount(point);
        }
    }

    private static JsonNode time(JsonNode value, String path) {
        try {
            return StringNode.valueOf(
                    Instant.parse(value.isString() ? value.asString() : "").toString());
        } catch (DateTimeParseException e) {
            throw fault(path, "must be a time such as 2027-01-05T09:30:00Z");
        }
    }

    private static JsonNode binary(JsonNode value, String path) {
        expect(value.isString(), path, "must be a string of Base64");
        try {
            return JsonNodeFactory.instance.binaryNode(Base64.getDecoder().decode(value.asString()));
        } catch (IllegalArgumentException e) {
            throw fault(path, "must be a string of Base64");
        }
    }

    private static JsonNode list(Shape.ListOf shape, JsonNode value, String path) {
        expect(value.isArray(), path, "must be a list");
        expect(value.size() <= shape.max(), path, "must have at most " + shape.max() + " items");
        ArrayNode items = JsonNodeFactory.instance.arrayNode();
        for (JsonNode item : value) {
            items.add(check(shape.item(), item, path + "[" + items.size() + "]"));
        }
        return items;
    }

    private static JsonNode map(Shape.MapOf shape, JsonNode value, String path) {
        expect(value.isObject(), path, "must be an object of names and values");
        expect(value.size() <= shape.max(), path, "must have at most " + shape.max() + " entries");
        ObjectNode entries = Json.object();
        for (Map.Entry<String, JsonNode> entry : value.properties()) {
            String name = entry.getKey();
            expect(
                    !name.isBlank() && name.length() <= LONGEST_KEY,
                    path,
                    "must have names of 1 to " + LONGEST_KEY + " characters");
            storable(name, path);
            entries.set(name, check(shape.value(), entry.getValue(), path + "." + name));
        }
        return entries;
    }

    private static void expect(boolean holds, String path, String otherwise) {
        if (!holds) {
            throw fault(path, otherwise);
        }
    }

    private static Problem fault(String path, String fault) {
        return Problem.invalidField(path, fault, NEXT);
    }
}
