package dev.ropewalk.code.search;

import com.google.re2j.LineMatcher;
import com.google.re2j.LinePattern;
import com.google.re2j.PatternSyntaxException;
import dev.ropewalk.code.index.Listing;
import dev.ropewalk.code.index.Stretch;
import dev.ropewalk.core.Problem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;

/** A glob as ripgrep's {@code -g} reads it, turned into a pattern for the lines of a {@link Listing}. */
final class Glob {
    static final int LONGEST = 1_000;

    private final String field;
    private final boolean excludes;
    private final LinePattern pattern;

    /** @param field the argument to blame for a malformed glob */
    Glob(String glob, String field) {
        this.field = field;
        excludes = glob.startsWith("!");
        String rest = glob.substring(excludes ? 1 : 0).stripTrailing();
        boolean foldersOnly = rest.endsWith("/");
        if (foldersOnly && !excludes) {
            throw malformed("names only folders; add ** for the files in them");
        }
        rest = foldersOnly ? rest.substring(0, rest.length() - 1) : rest;
        String start = rest.contains("/") ? "^" : "(?:^|/)";
        String end = foldersOnly ? "/" : excludes ? "(?:$|/)" : "$";
        try {
            pattern = new LinePattern(start + translate(rest.replaceFirst("^\\.?/", "")) + end, false, false);
        } catch (PatternSyntaxException e) {
            throw malformed("is not a glob: " + e.getDescription());
        }
    }

    private String translate(String glob) {
        StringBuilder regex = new StringBuilder();
        int braces = 0;
        for (int i = 0; i < glob.length(); i++) {
            char c = glob.charAt(i);
            boolean wholeName =
                    i == 0 || glob.charAt(i - 1) == '/' || (braces > 0 && "{,".indexOf(glob.charAt(i - 1)) >= 0);
            if (wholeName && glob.startsWith("**/", i)) {
                regex.append("(?:.*/)?");
                i += 2;
            } else if (wholeName
                    && glob.startsWith("**", i)
                    && (i + 2 == glob.length() || (braces > 0 && ",}".indexOf(glob.charAt(i + 2)) >= 0))) {
                regex.append(".*");
                i++;
            } else if (c == '*' || c == '?') {
                regex.append(c == '*' ? "[^/]*" : "[^/]");
            } else if (c == '[') {
                i = translateClass(glob, i + 1, regex);
            } else if (c == '{') {
                regex.append("(?:");
                braces++;
            } else if (braces > 0 && (c == ',' || c == '}')) {
                regex.append(c == ',' ? '|' : ')');
                braces -= c == '}' ? 1 : 0;
            } else if (c == '\\' && ++i == glob.length()) {
                throw malformed("ends in a backslash");
            } else {
                regex.append(quote(glob.charAt(i)));
            }
        }
        if (braces > 0) {
            throw malformed("has a { without its }");
        }
        return regex.toString();
    }

    /** Returns where the class ends. */
    private int translateClass(String glob, int from, StringBuilder regex) {
        boolean negated = glob.startsWith("!", from) || glob.startsWith("^", from);
        int first = negated ? from + 1 : from;
        int end = glob.indexOf(']', first + 1);
        if (end < 0) {
            throw malformed("has a [ without its ]");
        }
        regex.append(negated ? "[^" : "[");
        for (int i = first; i < end; i++) {
            regex.append(glob.charAt(i) == '-' && i > first && i < end - 1 ? "-" : quote(glob.charAt(i)));
        }
        regex.append(']');
        return end;
    }

    private static String quote(char c) {
        return c < 128 && !Character.isLetterOrDigit(c) ? "\\x{" + Integer.toHexString(c) + "}" : String.valueOf(c);
    }

    private Problem malformed(String fault) {
        return Problem.invalidField(field, fault, "Write it like `*.py`, `src/**/*.{ts,tsx}` or `!vendor/`.");
    }

    /** The files from {@code from} on that the glob selects: all of them, or at least {@code enough}. */
    BitSet select(Listing listing, int from, int enough, Deadline deadline) {
        BitSet matching = new BitSet();
        var count = new AtomicInteger();
        var scanner = new LineScanner(pattern, deadline);
        boolean more = true;
        for (int at = listing.stretchOf(from); more && at < listing.stretches().size(); at++) {
            Stretch stretch = listing.stretches().get(at);
            int first = listing.first(at);
            more = scanner.scan(stretch.text(), stretch.start(Math.max(0, from - first)), false, (lineStart, _) -> {
                matching.set(first + stretch.fileAt(lineStart));
                return excludes || count.incrementAndGet() < enough;
            });
        }
        if (excludes) {
            matching.flip(from, listing.size());
        }
        return matching;
    }

    /** Those of the files that the glob selects, for when the index has left only a few. */
    int[] filter(Listing listing, int[] files, Deadline deadline) {
        var matcher = new LineMatcher(pattern, deadline);
        return Arrays.stream(files)
                .filter(file -> excludes != listing.matches(file, matcher))
                .toArray();
    }
}
