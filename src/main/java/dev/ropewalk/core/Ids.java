package dev.ropewalk.core;

import java.util.concurrent.ThreadLocalRandom;

/** Makes ids that are short for a model to repeat, sort by time, and are not hit by a slip of one character. */
public final class Ids {
    private static final long SEVEN_DIGITS = 36L * 36 * 36 * 36 * 36 * 36;

    private Ids() {}

    /** A new id such as {@code s_mxk2j3a1x7f9q0b}. It is not a secret. */
    public static String next(String prefix) {
        long random = ThreadLocalRandom.current().nextLong(SEVEN_DIGITS, 36 * SEVEN_DIGITS);
        return prefix + "_" + Long.toString(System.currentTimeMillis(), 36) + Long.toString(random, 36);
    }
}
