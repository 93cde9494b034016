package dev.ropewalk.core;

import java.time.Duration;

/** The limits that hold for every operation. */
public final class Limits {
    public static final int REQUEST_BYTES = 1 << 20;
    public static final int REQUEST_DEPTH = 64;

    /** Hosts cut a tool's reply near 40,000 characters. */
    public static final int REPLY_BYTES = 32_000;

    /** The most that a reply holds when more was asked for. */
    public static final int LARGEST_REPLY_BYTES = 256 << 10;

    public static final int PAGE = 20;
    public static final int LARGEST_PAGE = 100;

    /** Hosts give up on a call after 60 seconds. */
    public static final Duration CALL = Duration.ofSeconds(45);

    public static final int WAIT_SECONDS = 40;

    public static final int EVAL_CASES = 200_000;

    /** A Case, or a result, as a line of JSON. */
    public static final int EVAL_ROW_BYTES = 1 << 20;

    public static final int HARNESS_BYTES = 64 << 20;

    private Limits() {}
}
