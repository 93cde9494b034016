package dev.ropewalk.client;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A login's tokens, or an agent's key.
 *
 * @param issuer the hub that issued it. It is kept with the secret so that an edited profile cannot redirect it
 */
public record Secret(
        String issuer,
        String bearer,
        @Nullable String refreshToken,
        @Nullable Instant expiresAt) {
    private static final Duration MARGIN = Duration.ofMinutes(1);

    public static Secret key(ApiBase issuer, String key) {
        return new Secret(issuer.toString(), key, null, null);
    }

    boolean expiresSoon() {
        return expiresAt != null && Instant.now().plus(MARGIN).isAfter(expiresAt);
    }

    @Override
    public String toString() {
        return "a secret of " + issuer;
    }
}
