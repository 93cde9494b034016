package dev.ropewalk.access;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.Locale;

/** Makes secrets of 256 random bits. Only their hashes are stored. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    /** A new secret, whose prefix tells a person or a scanner what it is. */
    public static String next(String prefix) {
        byte[] bits = new byte[32];
        RANDOM.nextBytes(bits);
        return prefix + "_" + Base64.getUrlEncoder().withoutPadding().encodeToString(bits);
    }

    /** Six random digits. */
    public static String digits() {
        return String.format(Locale.ROOT, "%06d", RANDOM.nextInt(1_000_000));
    }
}
