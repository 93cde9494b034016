package dev.ropewalk.code.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.re2j.LineMatcher;
import com.google.re2j.LinePattern;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;

/** Finds the matching lines of texts, a window of whole lines at a time. One thread uses one scanner. */
final class LineScanner {
    private static final int WINDOW = 32 << 10;

    /** Is told of each matching line. */
    @FunctionalInterface
    interface Listener {
        /** Returns whether to go on. */
        boolean matched(int lineStart, int matchEnd);
    }

    private final LineMatcher matcher;
    private final Prefilter prefilter;
    private final Deadline deadline;
    private byte[] window = new byte[WINDOW];
    private byte[] folded = new byte[0];

    LineScanner(LinePattern pattern, Deadline deadline) {
        this.matcher = new LineMatcher(pattern, deadline);
        this.prefilter = Prefilter.of(pattern.needle());
        this.deadline = deadline;
    }

    /** Scans from the start of a line, and returns whether to go on. {@code oddCase} is as in {@code Blob}. */
    boolean scan(MemorySegment text, int from, boolean oddCase, Listener listener) {
        boolean filtered = !prefilter.literals().isEmpty() && !(oddCase && prefilter.anyCase());
        while (from < text.byteSize()) {
            deadline.run();
            int length = fill(text, from);
            if (!(filtered ? scanLinesWithLiterals(from, length, listener) : scanAll(from, length, listener))) {
                return false;
            }
            from += length;
        }
        return true;
    }

    private int fill(MemorySegment text, int from) {
        int left = (int) text.byteSize() - from;
        int length = left <= WINDOW ? left : Lines.next(text, from + WINDOW - 1024) - from;
        if (length > window.length) {
            window = new byte[length];
        }
        MemorySegment.copy(text, ValueLayout.JAVA_BYTE, from, window, 0, length);
        return length;
    }

    private boolean scanAll(int base, int length, Listener listener) {
        for (int at = 0, end;
                at < length && (end = matcher.find(window, at, length)) >= 0;
                at = nextLine(end, length)) {
            if (!listener.matched(base + lineStart(end), base + end)) {
                return false;
            }
        }
        return true;
    }

    private boolean scanLinesWithLiterals(int base, int length, Listener listener) {
        // The JDK searches a Latin-1 string with vector instructions, and has nothing like it for bytes.
        String text = new String(prefilter.anyCase() ? fold(length) : window, 0, length, ISO_8859_1);
        List<String> literals = prefilter.literals();
        int[] found = new int[literals.size()];
        Arrays.fill(found, -1);
        for (int at = 0; at < length; ) {
            int first = length;
            for (int i = 0; i < found.length; i++) {
                if (found[i] < at) {
                    int next = text.indexOf(literals.get(i), at);
                    found[i] = next < 0 ? length : next;
                }
                first = Math.min(first, found[i]);
            }
            if (first == length) {
                break;
            }
            int start = lineStart(first);
            at = nextLine(first, length);
            int end = matcher.find(window, start, at);
            if (end >= 0 && !listener.matched(base + start, base + end)) {
                return false;
            }
        }
        return true;
    }

    private byte[] fold(int length) {
        if (folded.length < length) {
            folded = new byte[window.length];
        }
        byte[] from = window;
        byte[] to = folded;
        for (int i = 0; i < length; i++) {
            to[i] = (byte) (from[i] | Prefilter.CASE_BIT);
        }
        return to;
    }

    private int lineStart(int at) {
        while (at > 0 && window[at - 1] != '\n') {
            at--;
        }
        return at;
    }

    private int nextLine(int at, int length) {
        while (at < length && window[at] != '\n') {
            at++;
        }
        return Math.min(at + 1, length);
    }
}
