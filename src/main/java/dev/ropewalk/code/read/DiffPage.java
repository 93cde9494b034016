package dev.ropewalk.code.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.code.read.Diffs.Change;
import dev.ropewalk.code.read.Diffs.Diff;
import dev.ropewalk.code.read.Diffs.Outside;
import dev.ropewalk.code.read.Diffs.Status;
import dev.ropewalk.code.repo.Bounded;
import dev.ropewalk.code.repo.Cursor;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Room;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.treewalk.filter.AndTreeFilter;
import org.eclipse.jgit.treewalk.filter.PathFilter;
import org.jspecify.annotations.Nullable;

/** Turns two commits into as many of their patches as fit in a reply. */
final class DiffPage {
    /** A larger file is named but not compared. */
    private static final int LARGEST_COMPARED = 8 << 20;

    private static final int AROUND_A_FILE = 120;

    private DiffPage() {}

    /** From the file numbered {@code first}, of whose patch {@code given} characters were on the page before. */
    static Diff build(
            Revision head, @Nullable RevCommit base, String path, Predicate<String> declared, int first, int given)
            throws IOException {
        var out = new ByteArrayOutputStream();
        try (DiffFormatter formatter = new DiffFormatter(out)) {
            formatter.setReader(head.reader(), new Config());
            formatter.setDetectRenames(true);
            formatter.setBinaryFileThreshold(LARGEST_COMPARED);
            formatter.getRenameDetector().setBigFileThreshold(LARGEST_COMPARED);
            formatter.setPathFilter(
                    path.isEmpty() ? new Bounded() : AndTreeFilter.create(PathFilter.create(path), new Bounded()));
            List<DiffEntry> entries = formatter.scan(
                    base == null ? null : base.getTree(), head.commit().getTree());
            String baseId = base == null ? null : base.name();
            Room room = Room.ofReply(false);
            Outside outside = Outside.of(entries, declared);
            var _ = outside != null
                    && room.take(outside.text(), AROUND_A_FILE + outside.paths().size());
            List<Change> changes = new ArrayList<>();
            int at = first;
            for (; at < entries.size(); at++, given = 0) {
                Change whole = change(formatter, out, entries.get(at));
                String rest =
                        whole.patch().substring(Math.min(given, whole.patch().length()));
                if (room.take(whole.path() + whole.oldPath() + rest, AROUND_A_FILE)) {
                    changes.add(withPatch(whole, rest, null));
                    continue;
                } else if (changes.isEmpty()) {
                    String part = room.takeStart(rest);
                    part = part.contains("\n") ? part.substring(0, part.lastIndexOf('\n') + 1) : part;
                    changes.add(withPatch(whole, part, true));
                    given += part.length();
                }
                break;
            }
            String next = at >= entries.size()
                    ? null
                    : new Cursor(head.id(), requireNonNullElse(baseId, "") + "-" + at + "-" + given).text();
            return new Diff(head.id(), baseId, entries.size(), outside, changes, next);
        }
    }

    private static Change withPatch(Change file, String patch, @Nullable Boolean cut) {
        return new Change(
                file.path(),
                file.oldPath(),
                file.status(),
                file.additions(),
                file.deletions(),
                patch,
                file.binary(),
                cut);
    }

    private static Change change(DiffFormatter formatter, ByteArrayOutputStream out, DiffEntry entry)
            throws IOException {
        out.reset();
        formatter.format(entry);
        String text = out.toString(UTF_8);
        int hunks = text.indexOf("\n@@ ");
        String patch = hunks < 0 ? "" : text.substring(hunks + 1);
        Status status = switch (entry.getChangeType()) {
            case ADD, COPY -> Status.ADDED;
            case MODIFY -> Status.MODIFIED;
            case DELETE -> Status.DELETED;
            case RENAME -> Status.RENAMED;
        };
        boolean moved = entry.getChangeType() == DiffEntry.ChangeType.RENAME
                || entry.getChangeType() == DiffEntry.ChangeType.COPY;
        boolean newMode = entry.getOldMode().getBits() != 0
                && entry.getNewMode().getBits() != 0
                && !entry.getOldMode().equals(entry.getNewMode().getBits());
        return new Change(
                status == Status.DELETED ? entry.getOldPath() : entry.getNewPath(),
                moved ? entry.getOldPath() : null,
                status,
                StringUtils.countMatches(patch, "\n+"),
                StringUtils.countMatches(patch, "\n-"),
                (newMode ? "old mode " + entry.getOldMode() + "\nnew mode " + entry.getNewMode() + "\n" : "") + patch,
                (hunks < 0 && text.contains("\nBinary files")) ? true : null,
                null);
    }
}
