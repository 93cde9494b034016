package dev.ropewalk.work;

import java.util.Locale;

/** Where a task stands. */
public enum Status {
    OPEN,
    CLAIMED,
    IN_REVIEW,
    ACCEPTED,
    CANCELLED;

    public boolean isClosed() {
        return this == ACCEPTED || this == CANCELLED;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
