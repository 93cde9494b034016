package com.google.re2j;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a pattern's {@link Needle} from re2j's parse tree. */
final class Needles {
    private Needles() {}

    static Needle of(Regexp node) {
        return switch (node.op) {
            case LITERAL -> literal(node.runes, (node.flags & RE2.FOLD_CASE) != 0);
            case CONCAT ->
                new Needle.All(Arrays.stream(node.subs).map(Needles::of).toList());
            case ALTERNATE ->
                new Needle.Any(Arrays.stream(node.subs).map(Needles::of).toList());
            case CAPTURE, PLUS -> of(node.subs[0]);
            case REPEAT -> node.min > 0 ? of(node.subs[0]) : Needle.NOTHING;
            default -> Needle.NOTHING;
        };
    }

    private static Needle literal(int[] runes, boolean anyCase) {
        List<Needle> runs = new ArrayList<>();
        int from = 0;
        for (int i = 0; i <= runes.length; i++) {
            if (i < runes.length && (runes[i] == '\n' || runes[i] == '\r')) {
                throw new PatternSyntaxException("it holds a line break, and lines are matched one at a time");
            }
            // The other cases of a letter beyond ASCII have other bytes, so such a letter promises nothing.
            if (i == runes.length || (anyCase && runes[i] > 127 && Unicode.simpleFold(runes[i]) != runes[i])) {
                if (i > from) {
                    byte[] bytes = new String(runes, from, i - from).getBytes(UTF_8);
                    runs.add(new Needle.Literal(new String(bytes, ISO_8859_1), anyCase));
                }
                from = i + 1;
            }
        }
        return new Needle.All(runs);
    }
}
