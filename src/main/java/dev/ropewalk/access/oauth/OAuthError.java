package dev.ropewalk.access.oauth;

import java.util.Map;

/** A refusal in OAuth's own words. */
public final class OAuthError extends RuntimeException {
    private final String code;

    public OAuthError(String code, String description) {
        super(description, null, false, false);
        this.code = code;
    }

    public Map<String, String> fields() {
        return Map.of("error", code, "error_description", String.valueOf(getMessage()));
    }
}
