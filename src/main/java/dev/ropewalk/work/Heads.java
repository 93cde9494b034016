package dev.ropewalk.work;

import dev.ropewalk.store.Where;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Commit ids, which people and agents often shorten. */
public final class Heads {
    public static final String PATTERN = "[0-9a-fA-F]{4,64}";
    public static final String DOC = "A commit id in hexadecimal, as `git rev-parse HEAD` prints it.";
    private static final int SHORTEST_PREFIX = 7;

    private Heads() {}

    public static boolean same(@Nullable String one, @Nullable String other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        int shared = Math.min(one.length(), other.length());
        return (shared >= SHORTEST_PREFIX || one.length() == other.length())
                && one.regionMatches(true, 0, other, 0, shared);
    }

    public static @Nullable String stored(@Nullable String head) {
        return head == null ? null : head.toLowerCase(Locale.ROOT);
    }

    /** Narrows a column to the heads that may be the {@link #same} as this one. */
    public static Where near(Where where, String column, String head) {
        String prefix =
                head.substring(0, Math.min(SHORTEST_PREFIX, head.length())).toLowerCase(Locale.ROOT);
        return where.and(column + " >= ? and " + column + " < ?", prefix, prefix + "g");
    }
}
