package com.google.re2j;

import java.util.List;

/** Text that every matching line must hold. It may promise less than the pattern demands, and never more. */
public sealed interface Needle {
    Needle NOTHING = new All(List.of());

    /**
     * Exact text.
     *
     * @param bytes UTF-8, one character for each byte
     * @param anyCase whether its ASCII letters may be of either case
     */
    record Literal(String bytes, boolean anyCase) implements Needle {}

    record All(List<Needle> parts) implements Needle {}

    record Any(List<Needle> parts) implements Needle {}
}
