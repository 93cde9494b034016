package dev.ropewalk.work;

import java.util.Arrays;
import java.util.List;

/** A reason, beside its status, why a task is not offered. */
public enum Blocker {
    DEPENDENCIES,
    ANCESTOR_DEPENDENCIES,
    CHILDREN,
    WAIT,
    UNKNOWN_EXECUTION,
    /** A live claim overlaps its paths. This one is found when a task is read, and has no bit. */
    PATHS;

    /** Its bit in the column {@code blocked}. The bits are stored, so they never change. */
    public int bit() {
        return switch (this) {
            case DEPENDENCIES -> 1;
            case ANCESTOR_DEPENDENCIES -> 2;
            case CHILDREN -> 4;
            case WAIT -> 8;
            case UNKNOWN_EXECUTION -> 16;
            case PATHS -> 0;
        };
    }

    public boolean isIn(int bits) {
        return (bits & bit()) != 0;
    }

    public static List<Blocker> of(int bits) {
        return bits == 0
                ? List.of()
                : Arrays.stream(values()).filter(blocker -> blocker.isIn(bits)).toList();
    }
}
