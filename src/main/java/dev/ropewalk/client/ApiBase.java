package dev.ropewalk.client;

import dev.ropewalk.core.Texts;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** A hub's address, in one spelling, so that two addresses of the same origin are equal. */
public record ApiBase(String root) {
    public static final ApiBase DEFAULT = parse("http://127.0.0.1:7420");

    /** Reads a hub's address, with or without its closing {@code /v1}. */
    public static ApiBase parse(String text) {
        URI url;
        try {
            url = new URI(text).parseServerAuthority();
        } catch (URISyntaxException _) {
            throw notAnAddress(Texts.quote(text));
        }
        if (url.getRawUserInfo() != null || url.getRawQuery() != null) {
            throw notAnAddress("A URL with a user name or a query");
        }
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        if (url.getHost() == null || url.getPort() > 65_535 || !(scheme.equals("http") || scheme.equals("https"))) {
            throw notAnAddress(Texts.quote(text));
        }
        boolean usualPort = url.getPort() < 0 || url.getPort() == (scheme.equals("http") ? 80 : 443);
        return new ApiBase(scheme + "://" + url.getHost().toLowerCase(Locale.ROOT)
                + (usualPort ? "" : ":" + url.getPort())
                + url.getRawPath().replaceFirst("(/v1)?/*$", ""));
    }

    /** The address of a path, such as {@code /healthz}, on this hub. */
    public URI at(String path) {
        return URI.create(root + path);
    }

    /** Whether the URL lies on this hub, and so may be sent its credentials. */
    public boolean holds(String url) {
        return url.startsWith(root + "/");
    }

    @Override
    public String toString() {
        return root + "/v1";
    }

    private static RuntimeException notAnAddress(String what) {
        return Failures.misconfigured(
                what + " is not a hub's address.", "Give one such as https://hub.example.com/v1.");
    }
}
