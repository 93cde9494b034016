package dev.ropewalk.core;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Puts users' text into messages. */
public final class Texts {
    private static final int QUOTED = 80;

    private Texts() {}

    /** The text in backticks, short enough that a message cannot be made to carry a whole request. */
    public static String quote(String text) {
        return "`" + cut(text, QUOTED) + "`";
    }

    /** The text as one word of a POSIX shell. */
    public static String shellWord(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** The text's first characters, with an ellipsis if there were more. */
    public static String cut(String text, int characters) {
        if (text.length() <= characters) {
            return text;
        }
        boolean insidePair = Character.isHighSurrogate(text.charAt(characters - 1));
        return text.substring(0, insidePair ? characters - 1 : characters) + "…";
    }

    /** The start of a text, for one row of a list. */
    public static String firstLine(String text) {
        return cut(text.strip().lines().findFirst().orElse(""), QUOTED);
    }

    /** The known name that was most likely meant. */
    public static Optional<String> nearest(String given, Collection<String> known) {
        String sought = cut(given, QUOTED).toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparing((String name) -> !(sought.contains(name) || name.contains(sought)))
                        .thenComparing(
                                name -> LevenshteinDistance.getDefaultInstance().apply(sought, name)));
    }
}
