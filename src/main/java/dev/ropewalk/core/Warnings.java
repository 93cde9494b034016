package dev.ropewalk.core;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the warnings of a bulk job: one line for each kind, with its count and its first cases. */
public final class Warnings {
    private static final int NAMED = 100;

    private final Map<String, List<String>> cases = new LinkedHashMap<>();
    private final Map<String, Integer> counts = new LinkedHashMap<>();

    public void add(String kind, String subject) {
        if (counts.merge(kind, 1, Integer::sum) <= NAMED) {
            cases.computeIfAbsent(kind, _ -> new ArrayList<>()).add(Texts.cut(subject, 200));
        }
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        cases.forEach((kind, named) -> {
            int count = counts.getOrDefault(kind, 0);
            String rest = count > NAMED ? "; and " + (count - NAMED) + " more" : "";
            lines.add(kind + " (" + count + "): " + String.join("; ", named) + rest);
        });
        return lines;
    }
}
