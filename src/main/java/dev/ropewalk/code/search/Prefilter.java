package dev.ropewalk.code.search;

import com.google.re2j.Needle;
import java.util.Comparator;
import java.util.List;

/** A few literals of which every matching line holds one. Looking for them is far quicker than running the pattern. */
record Prefilter(List<String> literals, boolean anyCase) {
    static final Prefilter NONE = new Prefilter(List.of(), false);

    /** The bit in which a letter's cases differ. Setting it in every byte also joins a few signs, which is harmless. */
    static final int CASE_BIT = 0x20;

    private static final int MOST = 8;

    static Prefilter of(Needle needle) {
        List<Needle.Literal> best = best(needle);
        boolean anyCase = best.stream().anyMatch(Needle.Literal::anyCase);
        return new Prefilter(
                best.stream()
                        .map(literal -> anyCase ? fold(literal.bytes()) : literal.bytes())
                        .toList(),
                anyCase);
    }

    private static List<Needle.Literal> best(Needle needle) {
        return switch (needle) {
            case Needle.Literal literal -> List.of(literal);
            case Needle.All(List<Needle> parts) ->
                parts.stream()
                        .map(Prefilter::best)
                        .max(Comparator.comparingDouble(Prefilter::worth))
                        .orElse(List.of());
            case Needle.Any(List<Needle> parts) -> {
                List<List<Needle.Literal>> each =
                        parts.stream().map(Prefilter::best).toList();
                List<Needle.Literal> all =
                        each.stream().flatMap(List::stream).distinct().toList();
                yield all.size() > MOST || each.stream().anyMatch(List::isEmpty) ? List.of() : all;
            }
        };
    }

    private static double worth(List<Needle.Literal> literals) {
        return literals.stream()
                .mapToDouble(literal -> literal.bytes().length() / Math.sqrt(literals.size()))
                .min()
                .orElse(0);
    }

    private static String fold(String bytes) {
        StringBuilder folded = new StringBuilder();
        bytes.chars().forEach(c -> folded.append((char) (c | CASE_BIT)));
        return folded.toString();
    }
}
