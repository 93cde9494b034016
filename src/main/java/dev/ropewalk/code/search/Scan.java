package dev.ropewalk.code.search;

import com.google.re2j.LinePattern;
import dev.ropewalk.code.index.Blob;
import dev.ropewalk.code.index.Candidates;
import dev.ropewalk.code.index.Searchable;
import dev.ropewalk.code.index.Workers;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** One search through candidate files, on all cores. Files are taken in order, so what is found has no gaps. */
final class Scan {
    /** Less than this is searched sooner than another thread wakes. */
    private static final int BYTES_FOR_A_THREAD = 256 << 10;

    private static final int SAMPLED_FILES = 500;

    /** A matching line; for a binary file, or when only files are wanted, its first. */
    record Hit(int file, int lineStart, int matchEnd) implements Comparable<Hit> {
        /** Orders hits, and is the place in a cursor. */
        long place() {
            return ((long) file << 32) | lineStart;
        }

        @Override
        public int compareTo(Hit other) {
            return Long.compare(place(), other.place());
        }
    }

    private final Searchable commit;
    private final Candidates candidates;
    private final int[] files;
    private final Grep.Mode mode;
    private final long from;
    private final int enough;
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicInteger found = new AtomicInteger();
    private final Queue<Hit> hits = new ConcurrentLinkedQueue<>();
    private final LongAdder lines = new LongAdder();

    /** @param from the place of the first hit that is wanted */
    Scan(Searchable commit, Candidates candidates, int[] files, Grep.Mode mode, long from, int enough) {
        this.commit = commit;
        this.candidates = candidates;
        this.files = files;
        this.mode = mode;
        this.from = from;
        this.enough = enough;
    }

    /** The first hits in order: all there are, or {@code enough}. */
    List<Hit> run(Workers workers, LinePattern pattern, Deadline deadline) {
        if (files.length > 0) {
            long bytes = Arrays.stream(files)
                            .limit(SAMPLED_FILES)
                            .mapToLong(file -> commit.blob(file).length())
                            .sum()
                    * files.length
                    / Math.min(files.length, SAMPLED_FILES);
            workers.run(
                    Math.min(files.length, 1 + bytes / BYTES_FOR_A_THREAD),
                    () -> work(new LineScanner(pattern, deadline)));
        }
        return hits.stream().sorted().limit(enough).toList();
    }

    /** In mode {@code count}, the matching lines of text files. */
    long lines() {
        return lines.sum();
    }

    private void scanPieces(LineScanner scanner, int file, int start, LineScanner.Listener listener) {
        Blob blob = commit.blob(file);
        MemorySegment text = commit.text(file);
        for (int piece = 0; piece < blob.pieces(); piece++) {
            int first = piece * Blob.PIECE_BYTES;
            int limit = Math.min(first + Blob.PIECE_BYTES, blob.length());
            if (start < limit && candidates.include(blob, piece)) {
                int begin = start >= first ? start : Lines.next(text, first - 1);
                start = begin >= limit ? begin : Lines.next(text, limit - 1);
                if (!scanner.scan(text.asSlice(0, start), begin, blob.oddCase(), listener)) {
                    return;
                }
            }
        }
    }

    private void work(LineScanner scanner) {
        for (int next;
                (mode == Grep.Mode.COUNT || found.get() < enough)
                        && (next = taken.getAndIncrement()) < files.length; ) {
            int file = files[next];
            Blob blob = commit.blob(file);
            boolean counting = mode == Grep.Mode.COUNT && !blob.binary();
            if (!counting && file < from >> 32) {
                continue;
            }
            int wanted = mode == Grep.Mode.CONTENT && !blob.binary() ? enough : 1;
            int[] count = {0};
            int start = !counting && file == from >> 32 ? (int) from & Integer.MAX_VALUE : 0;
            scanPieces(scanner, file, start, (lineStart, matchEnd) -> {
                count[0]++;
                return counting || (hits.add(new Hit(file, lineStart, matchEnd)) && count[0] < wanted);
            });
            if (counting) {
                lines.add(count[0]);
            } else {
                found.addAndGet(count[0]);
            }
        }
    }
}
