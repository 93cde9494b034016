package dev.ropewalk.code.repo;

import dev.ropewalk.core.Limits;

/** What is left of a reply's size, counted as JSON, which is the larger of its two forms. */
public final class Room {
    private static final int ENVELOPE_BYTES = 1_500;

    private int bytes;

    public Room(int bytes) {
        this.bytes = bytes;
    }

    /** The usual room, or the largest when the caller asked for more than usual. */
    public static Room ofReply(boolean askedForMore) {
        return new Room((askedForMore ? Limits.LARGEST_REPLY_BYTES : Limits.REPLY_BYTES) - ENVELOPE_BYTES);
    }

    public int left() {
        return bytes;
    }

    /** Takes the room for a text and the fields around it, if there is that much. */
    public boolean take(String text, int around) {
        int size = sizeOf(text) + around;
        if (size > bytes) {
            return false;
        }
        bytes -= size;
        return true;
    }

    /** Takes the room for as much of the text as fits, and returns that part. */
    public String takeStart(String text) {
        int end = 0;
        for (; end < text.length() && sizeOf(text.charAt(end)) <= bytes; end++) {
            bytes -= sizeOf(text.charAt(end));
        }
        return text.substring(0, end > 0 && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
    }

    private static int sizeOf(String text) {
        int size = 0;
        for (int i = 0; i < text.length(); i++) {
            size += sizeOf(text.charAt(i));
        }
        return size;
    }

    private static int sizeOf(char c) {
        if (c == '"' || c == '\\' || c == '\n' || c == '\t' || c == '\r') {
            return 2;
        }
        return c < ' ' || Character.isSurrogate(c) ? 6 : c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
    }
}
