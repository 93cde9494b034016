package dev.ropewalk.code.read;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Steps;
import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Cursor;
import dev.ropewalk.code.repo.EntryType;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.code.repo.Room;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.PlainText;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/** Reads files. */
public final class Reads {
    private static final int USUAL_LINES = 2_000;
    private static final int AROUND_A_FILE = 200;

    /** The arguments of {@code file_read}. */
    public record ReadFile(
            @Arg(value = "The file.", max = CodeLimits.PATH) String path,
            @Arg("The first line, from 1.") @Nullable Integer offset,

            @Arg(value = "The most lines to return. Over 2,000, the reply may be as large as 256 KiB.", min = 1)
            @Nullable
            Integer limit,

            @Arg(value = Revision.REF_DOC, max = CodeLimits.REF) @Nullable
            String ref) {}

    /** Lines of one file. */
    public record OneFile(String commit, @JsonUnwrapped Excerpt file) implements PlainText {
        @Override
        public String asPlainText() {
            return file.numbered() + Cursor.footer(commit, null);
        }
    }

    /** The arguments of {@code files_read_batch}. */
    public record ReadFiles(
            @Arg(value = "The files.", max = 1_000, items = 50)
            List<String> paths,

            @Arg(value = Revision.REF_DOC, max = CodeLimits.REF) @Nullable
            String ref) {}

    /** The start of each file. */
    public record ManyFiles(String commit, List<Excerpt> files) implements PlainText {
        @Override
        public String asPlainText() {
            return files.stream()
                            .map(file -> "==> " + file.path() + " <==\n" + file.numbered())
                            .collect(Collectors.joining())
                    + Cursor.footer(commit, null);
        }
    }

    private final Revisions revisions;
    private final Workers workers;

    public Reads(Revisions revisions, Workers workers) {
        this.revisions = revisions;
        this.workers = workers;
    }

    @Op(
            name = "file_read",
            kind = QUERY,
            scope = Scope.CODE_READ,
            tool = "file_read",
            doc = "Reads lines of a file. A binary file, link or submodule is named as such.",
            hint = "Read a file's numbered lines: limit lines from line offset.")
    public OneFile read(Steps steps, ReadFile request) {
        int offset = Math.max(1, requireNonNullElse(request.offset(), 1));
        int limit = requireNonNullElse(request.limit(), USUAL_LINES);
        return revisions.read(
                steps,
                request.ref(),
                revision -> new OneFile(
                        revision.id(),
                        Excerpt.read(
                                workers, revision, request.path(), offset, limit, Room.ofReply(limit > USUAL_LINES))));
    }

    @Op(
            name = "files_read_batch",
            kind = QUERY,
            scope = Scope.CODE_READ,
            tool = "files_read_batch",
            doc =
                    "Reads several files of one commit. They share the reply's room, and each has its text or its own error.",
            hint = "Read up to 50 files at once.")
    public ManyFiles readBatch(Steps steps, ReadFiles request) {
        List<String> paths = request.paths();
        return revisions.read(steps, request.ref(), revision -> {
            Excerpt[] files = new Excerpt[paths.size()];
            int left = Room.ofReply(false).left() - Json.bytes(paths).length - AROUND_A_FILE * files.length;
            long[] sizes =
                    paths.stream().mapToLong(path -> size(revision, path)).toArray();
            // The smallest go first, so that what they leave of their shares goes to the larger ones.
            List<Integer> order = IntStream.range(0, files.length)
                    .boxed()
                    .sorted(Comparator.comparingLong(i -> sizes[i]))
                    .toList();
            for (int done = 0; done < files.length; done++) {
                int i = order.get(done);
                int share = Math.max(0, left) / (files.length - done);
                Room room = new Room(share);
                try {
                    files[i] = Excerpt.read(workers, revision, paths.get(i), 1, Integer.MAX_VALUE, room);
                } catch (Problem problem) {
                    files[i] = Excerpt.failed(paths.get(i), problem);
                }
                left -= share - room.left();
            }
            return new ManyFiles(revision.id(), List.of(files));
        });
    }

    private static long size(Revision revision, String path) {
        try {
            Revision.Entry entry = Io.unchecked(() -> revision.fileOrFolder(path));
            return Io.unchecked(() -> revision.reader().getObjectSize(entry.id(), ObjectReader.OBJ_ANY));
        } catch (Problem reportedWhenRead) {
            return 0;
        }
    }

    /** Sends a file's exact bytes to the stream that {@code sink} gives for their number. */
    public long copy(Steps steps, @Nullable String ref, String path, BiFunction<String, Long, OutputStream> sink) {
        return revisions.read(steps, ref, revision -> {
            Revision.Entry entry = revision.fileOrFolder(path);
            if (entry.type() == EntryType.DIRECTORY) {
                throw Problem.invalid(Texts.quote(path) + " is a folder.", "List it with `tree_list`.");
            }
            ObjectLoader blob = revision.reader().open(entry.id());
            blob.copyTo(sink.apply(revision.id(), blob.getSize()));
            return blob.getSize();
        });
    }
}
