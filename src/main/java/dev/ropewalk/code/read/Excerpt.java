package dev.ropewalk.code.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.repo.EntryType;
import dev.ropewalk.code.repo.FileText;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Room;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.util.RawParseUtils;
import org.jspecify.annotations.Nullable;

/** Some lines of a file, or what the path is if it has no lines. */
public record Excerpt(
        String path,
        @Nullable EntryType type,
        @Arg("The lines, with their own endings.") @Nullable String text,
        @Arg("The number of the first line.") @Nullable Integer offset,
        @Nullable Integer totalLines,
        @Arg("Where to go on, if lines are left.") @Nullable Integer nextOffset,

        @Arg("Whether a line was too long for a reply and ends in `…[cut]`.") @Nullable
        Boolean cut,

        @Nullable Boolean binary,
        @Arg("The file's bytes.") @Nullable Integer size,

        @Arg("Where a link points, or a submodule's commit.") @Nullable
        String target,

        @Arg("In a batch, why this file could not be read.") @Nullable
        Failure error) {

    /** A line's number and tab, in plain text. */
    private static final int AROUND_A_LINE = 8;

    /** One file's error. */
    public record Failure(String code, String message, String next) {}

    static Excerpt failed(String path, Problem problem) {
        var failure = new Failure(problem.code(), problem.getMessage(), problem.next());
        return new Excerpt(path, null, null, null, null, null, null, null, null, null, failure);
    }

    static Excerpt read(Workers workers, Revision revision, String path, int offset, int limit, Room room)
            throws IOException {
        Revision.Entry entry = revision.entry(path);
        if (entry.type() == EntryType.DIRECTORY) {
            throw Problem.invalid(Texts.quote(path) + " is a folder.", "List it with `tree_list`.");
        } else if (entry.type() != EntryType.FILE) {
            String target = entry.type() == EntryType.SYMLINK
                    ? Texts.cut(revision.linkTarget(entry.id()), 200)
                    : entry.id().name();
            return new Excerpt(entry.path(), entry.type(), null, null, null, null, null, null, null, target, null);
        }
        return workers.loading(revision.reader().getObjectSize(entry.id(), ObjectReader.OBJ_ANY), () -> {
            byte[] bytes = revision.bytes(entry.id());
            byte[] text = FileText.utf8(bytes);
            return FileText.isBinary(text)
                    ? new Excerpt(
                            entry.path(), EntryType.FILE, null, null, null, null, null, true, bytes.length, null, null)
                    : ofLines(entry.path(), text, bytes.length, offset, limit, room);
        });
    }

    private static Excerpt ofLines(String path, byte[] text, int size, int offset, int limit, Room room) {
        StringBuilder shown = new StringBuilder();
        Integer next = null;
        Boolean cut = null;
        int total = 0;
        for (int start = 0, end; start < text.length; start = end) {
            end = RawParseUtils.nextLF(text, start);
            if (++total < offset || next != null) {
                continue;
            }
            String line = new String(text, start, Math.min(end - start, Limits.LARGEST_REPLY_BYTES), UTF_8);
            if (cut == null && total - offset < limit && room.take(line, AROUND_A_LINE)) {
                shown.append(line);
            } else if (total == offset) {
                shown.append(room.takeStart(line).stripTrailing()).append("…[cut]\n");
                cut = true;
            } else {
                next = total;
            }
        }
        if (offset > Math.max(total, 1)) {
            throw Problem.invalidField(
                    "offset", "is past the end of the file, which has " + total + " lines", "Give a smaller one.");
        }
        return new Excerpt(path, EntryType.FILE, shown.toString(), offset, total, next, cut, null, size, null, null);
    }

    /** As {@code cat -n} prints it, without the padding that a model would pay for. */
    public String numbered() {
        if (error != null) {
            return "[" + error.code() + ": " + error.message() + "]\n";
        } else if (text == null) {
            return type == EntryType.FILE
                    ? "[binary file, " + size + " bytes]\n"
                    : "[" + (type == EntryType.SYMLINK ? "symbolic link to " : "submodule at ") + target + "]\n";
        } else if (text.isEmpty()) {
            return "[empty file]\n";
        }
        StringBuilder lines = new StringBuilder();
        int number = requireNonNull(offset);
        for (String line : text.replaceFirst("\r?\n\\z", "").split("\r?\n", -1)) {
            lines.append(number++).append('\t').append(line).append('\n');
        }
        return nextOffset == null
                ? lines.toString()
                : lines + "[" + totalLines + " lines; more: pass offset " + nextOffset + "]\n";
    }
}
