package dev.ropewalk.sandbox;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Job} ended.
 *
 * @param stopped the limit for which it was killed, if any
 */
public record Outcome(int exitCode, @Nullable Limit stopped, Duration took) {
    /** A limit that is enforced by ending the job. */
    public enum Limit {
        TIME,
        MEMORY,
        OUTPUT
    }
}
