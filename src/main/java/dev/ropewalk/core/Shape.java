package dev.ropewalk.core;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JSON that a Java type stands for, with its limits. Validation, schemas and the reference all read this. */
public sealed interface Shape {
    record Text(int max, @Nullable Pattern pattern, String meaning, boolean orNumber, boolean mayBeEmpty)
            implements Shape {}

    record Whole(long min, long max) implements Shape {}

    record Decimal() implements Shape {}

    record Flag() implements Shape {}

    record Time() implements Shape {}

    /** Bytes, sent as Base64. */
    record Binary() implements Shape {}

    /** One of some words. {@code spellings} maps each accepted word, aliases too, to its usual form. */
    record Choice(List<String> words, Map<String, String> spellings) implements Shape {}

    record ListOf(Shape item, int max) implements Shape {}

    record MapOf(Shape value, int max) implements Shape {}

    record Struct(Map<String, Field> fields) implements Shape {}

    /** JSON that the hub keeps without understanding it, up to that many bytes. */
    record Opaque(boolean objectOnly, int maxBytes) implements Shape {}

    record Field(String name, Shape shape, boolean required, String doc, String hint, boolean secret) {}
}
