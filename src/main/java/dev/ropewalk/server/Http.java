package dev.ropewalk.server;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What every HTTP surface does in the same way. */
final class Http {
    static final String REQUEST_ID = "X-Request-ID";
    private static final Pattern TRACE_ID = Pattern.compile("(?!.*rw[a-z]_[\\w-]{43})[\\w.:=/+-]{1,128}");
    private static final String BEARER = "Bearer ";

    private Http() {}

    /** Echoes the request's id or, where it has none that is fit to log, issues one. */
    static void trace(Context ctx) {
        String given = ctx.header(REQUEST_ID);
        ctx.header(REQUEST_ID, given != null && TRACE_ID.matcher(given).matches() ? given : Ids.next("req"));
    }

    static String traceId(Context ctx) {
        return requireNonNullElse(ctx.res().getHeader(REQUEST_ID), "");
    }

    static @Nullable String bearer(Context ctx) {
        String header = ctx.header("Authorization");
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : null;
    }

    /** The body of a JSON request, which is refused as soon as it is known to be too long. */
    static byte[] body(Context ctx) {
        long declared = ctx.req().getContentLengthLong();
        try {
            if (declared <= Limits.REQUEST_BYTES) {
                byte[] body =
                        ctx.req().getInputStream().readNBytes(declared < 0 ? Limits.REQUEST_BYTES + 1 : (int) declared);
                if (body.length <= Limits.REQUEST_BYTES) {
                    return body;
                }
            }
            // A client that is still sending would meet a reset, and never read the refusal.
            var _ = ctx.req().getInputStream().skip(ctx.header("Expect") == null ? 16L * Limits.REQUEST_BYTES : 0);
        } catch (IOException e) {
            throw Problem.invalid("The request's body broke off.", "Send it again.");
        }
        throw Problem.tooLarge("A JSON request is at most 1 MiB.", "Send less at a time.");
    }

    static void json(Context ctx, int status, byte[] body) {
        ctx.status(status).contentType("application/json").header("Cache-Control", "no-store");
        ctx.res().setContentLength(body.length);
        try {
            ctx.res().getOutputStream().write(body);
        } catch (IOException e) {
            LoggerFactory.getLogger(Http.class).debug("The client left before its answer", e);
        }
    }

    static void refuse(Context ctx, Problem problem) {
        if (problem.status() == 429 || problem.status() == 503) {
            ctx.header("Retry-After", "1");
        }
        if (problem.status() == 401 && !ctx.res().containsHeader("WWW-Authenticate")) {
            ctx.header("WWW-Authenticate", "Bearer");
        }
        json(ctx, problem.status(), Json.bytes(problem.toJson(traceId(ctx))));
    }

    static Problem internal() {
        return new Problem(
                500,
                "internal",
                "The hub failed, through a fault of its own.",
                "Its log has the cause under this request_id; please report it.");
    }
}
