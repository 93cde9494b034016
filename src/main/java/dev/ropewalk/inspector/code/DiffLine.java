package dev.ropewalk.inspector.code;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of a patch, with its numbers before and after. {@code kind} is its class in the stylesheet. */
public record DiffLine(String kind, String before, String after, String text) {
    private static final Pattern HUNK = Pattern.compile("@@ -(\\d+)(?:,\\d+)? \\+(\\d+)");

    public static List<DiffLine> of(String patch) {
        List<DiffLine> lines = new ArrayList<>();
        int before = 0;
        int after = 0;
        for (String line : patch.split("\r?\n", -1)) {
            Matcher hunk = HUNK.matcher(line);
            if (hunk.lookingAt()) {
                before = Integer.parseInt(hunk.group(1));
                after = Integer.parseInt(hunk.group(2));
                lines.add(new DiffLine("hunk", "", "", line));
            } else if (!lines.isEmpty() && !line.isEmpty()) {
                lines.add(
                        switch (line.charAt(0)) {
                            case '+' -> new DiffLine("added", "", String.valueOf(after++), line);
                            case '-' -> new DiffLine("removed", String.valueOf(before++), "", line);
                            case ' ' -> new DiffLine("same", String.valueOf(before++), String.valueOf(after++), line);
                            default -> new DiffLine("hunk", "", "", line);
                        });
            }
        }
        return lines;
    }
}
