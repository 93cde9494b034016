package dev.ropewalk.server;

import dev.ropewalk.core.Packed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The pages of docs/, which the build packs into the jar: each one's Markdown by its name without {@code .md}. */
public record Manual(SortedMap<String, String> pages) {
    /** A heading and the text up to the next one. {@code offset} is where it begins in its page. */
    record Section(String page, String heading, int offset, String text) {}

    public static Manual packed() {
        SortedMap<String, String> pages = new TreeMap<>();
        Packed.texts("docs", ".md").forEach((name, text) -> pages.put(name.replaceFirst("\\.md$", ""), text));
        return new Manual(Collections.unmodifiableSortedMap(pages));
    }

    List<Section> sections() {
        List<Section> sections = new ArrayList<>();
        pages.forEach((page, text) -> {
            List<Integer> starts = new ArrayList<>(List.of(0));
            boolean inCode = false;
            int offset = 0;
            for (String line : text.split("(?<=\n)", -1)) {
                inCode ^= line.startsWith("```");
                if (offset > 0 && !inCode && line.startsWith("#")) {
                    starts.add(offset);
                }
                offset += line.length();
            }
            starts.add(text.length());
            for (int i = 1; i < starts.size(); i++) {
                String section = text.substring(starts.get(i - 1), starts.get(i));
                String heading = section.lines().findFirst().orElse("").replaceFirst("^#+ *", "");
                sections.add(new Section(page, heading, starts.get(i - 1), section));
            }
        });
        return sections;
    }
}
