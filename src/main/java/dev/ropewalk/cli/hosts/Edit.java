package dev.ropewalk.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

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
        var old = new RawText(before.getBytes(UTF_8));
        var now = new RawText(after.getBytes(UTF_8));
        var hunks = new ByteArrayOutputStream();
        try (var formatter = new DiffFormatter(hunks)) {
            formatter.setContext(0);
            formatter.format(new HistogramDiff().diff(RawTextComparator.DEFAULT, old, now), old, now);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "--- " + file + "\n+++ " + file + "\n" + hunks.toString(UTF_8).stripTrailing();
    }
}
