package dev.ropewalk.cli.hosts;

import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A planned change to a file. A file that is not there counts as empty. */
record Edit(Path file, String before, String after) {
    static Edit of(Path file) {
        String text = Files.exists(file) ? TextFiles.read(file) : "";
        return new Edit(file, text, text);
    }

    Edit to(String text) {
        return new Edit(file, before, text);
    }

    boolean changesAnything() {
        return !before.equals(after);
    }

    void apply() {
        // A running host rewrites its own file now and then.
        if (!of(file).before().equals(before)) {
            throw Problem.conflict("file_changed", file + " was changed meanwhile.", "Run this command again.");
        }
        if (after.isEmpty() && !Files.isSymbolicLink(file)) {
            TextFiles.delete(file);
        } else {
            TextFiles.replace(file, after);
        }
    }

    /** A unified diff, with no lines of context since those may hold other servers' secrets. */
    String diff() {
        List<String> old = before.lines().toList();
        List<String> now = after.lines().toList();
        int same = 0;
        while (same < old.size() && same < now.size() && old.get(same).equals(now.get(same))) {
            same++;
        }
        old = old.subList(same, old.size());
        now = now.subList(same, now.size());
        int sameAtEnd = 0;
        while (sameAtEnd < old.size()
                && sameAtEnd < now.size()
                && old.reversed().get(sameAtEnd).equals(now.reversed().get(sameAtEnd))) {
            sameAtEnd++;
        }
        old = old.subList(0, old.size() - sameAtEnd);
        now = now.subList(0, now.size() - sameAtEnd);
        List<String> lines = new ArrayList<>(
                List.of("--- " + file, "+++ " + file, "@@ -" + range(same, old) + " +" + range(same, now) + " @@"));
        old.forEach(line -> lines.add("-" + line));
        now.forEach(line -> lines.add("+" + line));
        return String.join("\n", lines);
    }

    private static String range(int linesBefore, List<String> lines) {
        return (lines.isEmpty() ? linesBefore : linesBefore + 1) + "," + lines.size();
    }
}
