package dev.ropewalk.evals.rubrics;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the number that a text ends on. */
final class Numbers {
    /** A dash is a sign, and a point starts a number, only where neither can be joining two things. */
    private static final Pattern NUMBER = Pattern.compile("(?<sign>(?<![\\p{L}\\p{N})%])[-\u2212]\\p{Sc}?)?"
            + "(?<digits>(?:\\d{1,3}(?:,\\d{3}){1,30}(?!\\d)|\\d++)(?:\\.\\d++)?|(?<![\\p{L}\\p{N}.])\\.\\d++)"
            + "(?<power>[eE][-+]?\\d{1,3}(?!\\w))?");

    /** As a spreadsheet saves a fraction in much of the world. Three digits after the comma are thousands. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?(?:0,\\d+|\\d+,(?:\\d{1,2}|\\d{4,}))");

    /** Ways to write a number whose last number is not its value: (3), 3-, 1.250,5, 12 000, 3/4, 1:30, #DIV/0!. */
    private static final Pattern MISLEADING = Pattern.compile(
            "\\(\\p{Sc}?[\\d.,]+\\)|[\\d.,]+-|#DIV/0!|[-\u2212]?\\p{Sc}?(?:"
                    + "\\d{1,3}\\.\\d{3}[.,][\\d.,]+|\\d{1,3}[\\h'\u2019]\\d{3}[\\d\\h'\u2019.,]*|\\d+[/:][\\d/:]+)\\h?[\\p{Sc}%]?");

    private static final int MOST_DIGITS = 1_000;

    private Numbers() {}

    static boolean misleads(String text) {
        return text.length() <= MOST_DIGITS && MISLEADING.matcher(text).matches();
    }

    static @Nullable BigDecimal last(String text) {
        if (text.length() <= MOST_DIGITS && DECIMAL_COMMA.matcher(text).matches()) {
            return new BigDecimal(text.replace(',', '.'));
        }
        int end = text.length();
        while (end > 0 && (text.charAt(end - 1) < '0' || text.charAt(end - 1) > '9')) {
            end--;
        }
        // No number holds a space, so only the last word with a digit needs reading.
        int start = end;
        while (start > 0 && !Character.isWhitespace(text.charAt(start - 1))) {
            start--;
        }
        Matcher found = NUMBER.matcher(text).region(start, Math.min(text.length(), end + 1));
        String last = null;
        while (found.find()) {
            last = (found.group("sign") == null ? "" : "-")
                    + found.group("digits").replace(",", "")
                    + requireNonNullElse(found.group("power"), "");
        }
        return last == null || last.length() > MOST_DIGITS ? null : new BigDecimal(last);
    }
}
