package dev.ropewalk.code.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Moves by lines in a text. */
final class Lines {
    private static final int SHOWN_BYTES = 500;
    private static final int SHOWN_AFTER_MATCH = 200;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private Lines() {}

    /** The start of the line after the one that holds {@code at}, or the text's end. */
    static int next(MemorySegment text, int at) {
        while (at < text.byteSize() && get(text, at) != '\n') {
            at++;
        }
        return (int) Math.min(at + 1L, text.byteSize());
    }

    static int previous(MemorySegment text, int lineStart) {
        int at = lineStart - 1;
        while (at > 0 && get(text, at - 1) != '\n') {
            at--;
        }
        return at;
    }

    /** How many line feeds lie between, counted eight bytes at a time. */
    static int count(MemorySegment text, int from, int to) {
        int count = 0;
        for (; from + Long.BYTES <= to; from += Long.BYTES) {
            long differs = text.get(ValueLayout.JAVA_LONG_UNALIGNED, from) ^ 0x0A0A0A0A0A0A0A0AL;
            count += Long.bitCount(~(((differs & LOW_BITS) + LOW_BITS) | differs | LOW_BITS));
        }
        for (; from < to; from++) {
            count += get(text, from) == '\n' ? 1 : 0;
        }
        return count;
    }

    /** The line without its ending; of a long one, only the part around {@code focus}. */
    static Grep.Line show(MemorySegment text, int start, int number, int focus) {
        int end = next(text, focus);
        end -= end > start && get(text, end - 1) == '\n' ? 1 : 0;
        end -= end > start && get(text, end - 1) == '\r' ? 1 : 0;
        int to = Math.min(end, Math.max(start + SHOWN_BYTES, focus + SHOWN_AFTER_MATCH));
        int from = Math.max(start, to - SHOWN_BYTES);
        while (from > start && from < to && isInsideCharacter(text, from)) {
            from++;
        }
        while (to < end && to > from && isInsideCharacter(text, to)) {
            to--;
        }
        String shown = new String(text.asSlice(from, to - from).toArray(ValueLayout.JAVA_BYTE), UTF_8);
        return from == start && to == end
                ? new Grep.Line(number, shown, null)
                : new Grep.Line(number, (from > start ? "[cut]…" : "") + shown + (to < end ? "…[cut]" : ""), true);
    }

    private static boolean isInsideCharacter(MemorySegment text, int at) {
        return (get(text, at) & 0xC0) == 0x80;
    }

    private static byte get(MemorySegment text, int at) {
        return text.get(ValueLayout.JAVA_BYTE, at);
    }
}
