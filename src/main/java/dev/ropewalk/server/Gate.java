package dev.ropewalk.server;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import io.javalin.http.Context;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns away requests that a foreign web page could have made, and credentials in URLs. */
final class Gate {

    private static final Pattern SECRET_IN_QUERY =
            Pattern.compile("(?i)(?:^|&)(?:access_token|api_?key|key|token|authorization)=|rw[kar]_[\\w-]{43}");

    private final URI base;
    private final String listening;

    /** A browser checks a certificate's name, so under TLS no other site can pose as the hub, whatever its host. */
    private final boolean anyHost;

    Gate(URI base, String listening, boolean anyHost) {
        this.anyHost = anyHost;
        this.base = base;
        this.listening = listening;
    }

    void check(Context ctx) {
        Http.trace(ctx);
        String path = ctx.path();
        if (path.equals("/healthz") || path.equals("/readyz") || path.equals("/metrics")) {
            return; // A load balancer or Prometheus calls these by whatever address it has.
        }
        String host = ctx.req().getServerName().toLowerCase(Locale.ROOT);
        if (!anyHost
                && !Addresses.isLoopback(host)
                && !host.equalsIgnoreCase(base.getHost())
                && !host.equals(listening)) {
            throw Problem.forbidden(
                    "This hub does not answer to the host " + Texts.quote(host) + ".",
                    "Use " + base
                            + ", or start the hub with that address as --public-url. A proxy must pass the Host header on.");
        }
        String origin = ctx.header("Origin");
        if (origin != null
                && !origin.equalsIgnoreCase(base.getScheme() + "://" + base.getAuthority())
                && !origin.equalsIgnoreCase(ctx.req().getScheme() + "://" + ctx.header("Host"))) {
            throw Problem.forbidden(
                    "Pages from " + Texts.quote(origin) + " may not call this hub.",
                    "Call it from a program, or from its own pages.");
        }
        String query = ctx.queryString();
        if (query != null
                && (path.startsWith("/v1/") || path.equals("/mcp"))
                && SECRET_IN_QUERY.matcher(query).find()) {
            throw Problem.unauthorized("A credential in a URL is refused, since URLs are logged; replace that key.");
        }
    }
}
