package dev.ropewalk.inspector;

import io.javalin.http.Context;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The Inspector's cookies. Browsers share cookies among a host's ports, so the names hold the port. */
record Cookies(URI base) {
    static final String SESSION = "session";
    /** The page to go on to after signing in, which may happen in another tab. */
    static final String NEXT = "next";

    @Nullable
    String get(Context ctx, String purpose) {
        String value = ctx.cookie(name(purpose));
        return value == null || value.isEmpty() ? null : value;
    }

    void set(Context ctx, String purpose, String value, Duration life) {
        // Lax, because an agent's OAuth request arrives from another site and must find the person signed in.
        ctx.res()
                .addHeader(
                        "Set-Cookie",
                        name(purpose) + "=" + value + "; Path=/; HttpOnly; SameSite=Lax; Max-Age=" + life.toSeconds()
                                + (isSecure() ? "; Secure" : ""));
    }

    void remove(Context ctx, String purpose) {
        set(ctx, purpose, "", Duration.ZERO);
    }

    private String name(String purpose) {
        return (isSecure() ? "__Host-" : "") + "ropewalk_" + purpose + (base.getPort() < 0 ? "" : "_" + base.getPort());
    }

    private boolean isSecure() {
        return base.getScheme().equals("https");
    }
}
