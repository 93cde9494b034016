package dev.ropewalk.code.search;

import dev.ropewalk.core.Problem;
import java.time.Duration;

/** Ends a search that has run too long. */
final class Deadline implements Runnable {
    private static final Duration LONGEST = Duration.ofSeconds(20);

    private final long end = System.nanoTime() + LONGEST.toNanos();

    @Override
    public void run() {
        if (System.nanoTime() - end > 0) {
            throw new Problem(
                    504,
                    "deadline_exceeded",
                    "The search took more than " + LONGEST.toSeconds() + " seconds.",
                    "Narrow it with `path` or `glob`, or put some plain text in the pattern.");
        }
    }
}
