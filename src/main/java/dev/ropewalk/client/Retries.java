package dev.ropewalk.client;

import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** The attempts at one request: it is sent again, unchanged, while the hub is away, busy or silent about its fate. */
final class Retries {
    static final String REQUEST_ID = "Idempotency-Key";

    /** A hub that was never reached is most likely not running, and a person should hear so soon. */
    private static final Duration PATIENCE_UNREACHED = Duration.ofSeconds(1);

    /** One that was reached may have done the work, so it gets time to restart and say. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final long LONGEST_PAUSE_MILLIS = 1_000;

    private final Target target;
    private final Duration timeout;
    private final long started = System.nanoTime();
    private @Nullable Duration firstFailure;
    private boolean reached;
    private int renewals;
    private long pauseMillis;

    Retries(Target target, Duration timeout) {
        this.target = target;
        this.timeout = timeout;
    }

    Http.Reply send(String path, Map<String, String> headers, byte @Nullable [] body) {
        Map<String, String> sent = new HashMap<>(headers);
        while (true) {
            String bearer = target.credential().bearer();
            sent.put("Authorization", "Bearer " + bearer);
            try {
                Http.Reply reply = Http.send(target.base().at(path), sent, body, timeout.minus(elapsed()));
                reached = true;
                if (!deservesAnother(reply, bearer)) {
                    return reply;
                }
            } catch (IOException e) {
                boolean hopeless = e instanceof UnknownHostException || e instanceof SSLHandshakeException;
                reached |= !hopeless && !(e instanceof ConnectException);
                if (hopeless || !pause(Duration.ZERO)) {
                    throw gaveUp(e, headers.get(REQUEST_ID));
                }
            }
        }
    }

    private boolean deservesAnother(Http.Reply reply, String bearer) {
        // The first renewal may only fetch what another process saved, and the hub may find that expired too.
        if (reply.status() == 401 && renewals++ < 2) {
            return target.credential().renew(bearer);
        }
        return (reply.status() == 429 || reply.status() == 502 || reply.status() == 503) && pause(reply.retryAfter());
    }

    /** Waits before the next attempt, unless it would come too late. The first is at once: a kept connection had closed. */
    private boolean pause(Duration asked) {
        if (firstFailure == null) {
            firstFailure = elapsed();
        }
        Duration pause = Duration.ofMillis(Math.max(pauseMillis, asked.toMillis()));
        pauseMillis = Math.clamp(pauseMillis * 2, 50, LONGEST_PAUSE_MILLIS);
        Duration then = elapsed().plus(pause);
        if (then.compareTo(timeout) >= 0
                || then.minus(firstFailure).compareTo(reached ? PATIENCE : PATIENCE_UNREACHED) > 0) {
            return false;
        }
        try {
            Thread.sleep(pause);
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private Problem gaveUp(IOException cause, @Nullable String requestId) {
        String next = !reached
                ? "Start it with `ropewalk serve`, or check ROPEWALK_API_BASE."
                : "A command may have been carried out even so. Before you repeat it, ask `command.inspect`"
                        + (requestId == null ? " about its request_id." : " about request_id " + requestId + ".");
        if (cause instanceof SocketTimeoutException) {
            return Failures.timedOut(
                    target.base() + " did not answer within " + timeout.toMillis() / 1e3 + " s.", next);
        }
        return Failures.unreachable(target.base(), cause, next);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - started);
    }
}
