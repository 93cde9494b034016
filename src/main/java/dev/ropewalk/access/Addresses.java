package dev.ropewalk.access;

import java.net.URI;
import java.util.List;
import java.util.Locale;

/** The hub's addresses as its users reach them. {@code base} has no slash at its end; {@code ownCertificate} says that the hub itself serves TLS. */
public record Addresses(String base, boolean ownCertificate) {
    public Addresses(String base) {
        this(base, false);
    }

    public String api() {
        return base + "/v1";
    }

    public String mcp(String project) {
        return api() + "/projects/" + project + "/mcp";
    }

    /** An Inspector page of a project; {@code path} is empty or begins with a slash. */
    public String page(String project, String path) {
        return base + "/p/" + project + path;
    }

    public String signin(String token) {
        return base + "/signin/" + token;
    }

    public static boolean isLoopback(String host) {
        return List.of("localhost", "127.0.0.1", "[::1]").contains(host.toLowerCase(Locale.ROOT));
    }

    /** Whether a URL that has a host is this hub's. All names of the loopback address are one. */
    public boolean isOwn(URI url) {
        URI own = URI.create(base);
        return own.getScheme().equalsIgnoreCase(url.getScheme())
                && portOf(own) == portOf(url)
                && (own.getHost().equalsIgnoreCase(url.getHost())
                        || (isLoopback(own.getHost()) && isLoopback(url.getHost())));
    }

    private static int portOf(URI url) {
        return url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    }
}
