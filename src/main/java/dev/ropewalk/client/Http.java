package dev.ropewalk.client;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Version;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One HTTP exchange. {@link HttpURLConnection} starts no threads and no TLS stack, which a short command would feel. */
public final class Http {
    private static final int CONNECT_MILLIS = 10_000;

    static {
        // HubClient decides what is sent again: a cancelled call or a spent refresh token must not be.
        System.setProperty("sun.net.http.retryPost", "false");
    }

    /** What came back, whatever its status. */
    @SuppressWarnings("ArrayRecordComponent") // The bridge passes the bytes on without a copy.
    public record Reply(int status, byte[] body, Duration retryAfter) {
        public boolean succeeded() {
            return status / 100 == 2;
        }

        /** The body, or a missing node if it is not JSON, as a proxy's error page is not. */
        public JsonNode json() {
            try {
                return Json.MAPPER.readTree(body);
            } catch (JacksonException _) {
                return MissingNode.getInstance();
            }
        }
    }

    private Http() {}

    /** Sends a POST if there is a body, else a GET. A redirect is never followed: it could take a key elsewhere. */
    public static Reply send(URI url, Map<String, String> headers, byte @Nullable [] body, Duration timeout)
            throws IOException {
        var connection = (HttpURLConnection) url.toURL().openConnection();
        int millis = Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(Math.min(millis, CONNECT_MILLIS));
        connection.setReadTimeout(millis);
        connection.setRequestProperty("User-Agent", "ropewalk/" + Version.CURRENT);
        connection.setRequestProperty("Accept", "application/json");
        connection.setRequestProperty("Content-Type", "application/json");
        headers.forEach(connection::setRequestProperty);
        if (body != null) {
            connection.setDoOutput(true);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
        }
        int status = connection.getResponseCode();
        try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            byte[] received = in == null ? new byte[0] : in.readAllBytes();
            if (in != null && received.length < connection.getContentLengthLong()) {
                throw new IOException("the reply was cut short");
            }
            return new Reply(status, received, Duration.ofSeconds(connection.getHeaderFieldInt("Retry-After", 0)));
        }
    }
}
