package dev.ropewalk.server;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import io.javalin.config.JavalinConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.ServerSocketChannel;
import java.util.Locale;
import java.util.Set;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * The hub's socket. It is bound before anything is wired, so that every part knows the hub's address.
 *
 * @param url where users reach the hub
 * @param local where a command on this machine does
 */
record Listener(ServerSocketChannel channel, URI url, URI local) {
    private static final int BACKLOG = 4_096;

    static Listener open(Hub.Settings settings) {
        URI given = settings.publicUrl() == null ? null : origin(settings.publicUrl());
        try {
            var address = new InetSocketAddress(InetAddress.getByName(settings.host()), settings.port());
            if (!address.getAddress().isLoopbackAddress() && given == null && settings.tls() == null) {
                throw Problem.invalid(
                        "Listening on " + settings.host() + " would send keys over the network unencrypted.",
                        "Give --tls-cert and --tls-key; or put a proxy with TLS in front, and give its address as --public-url.");
            }
            ServerSocketChannel channel = ServerSocketChannel.open()
                    .setOption(StandardSocketOptions.SO_REUSEADDR, true)
                    .bind(address, BACKLOG);
            String host = address.getAddress().isAnyLocalAddress() ? "127.0.0.1" : settings.host();
            URI local = new URI(
                    settings.tls() == null ? "http" : "https",
                    null,
                    host,
                    channel.socket().getLocalPort(),
                    null,
                    null,
                    null);
            URI url = requireNonNullElse(given, local);
            // A certificate is for the public name, so with one even commands on this machine use that.
            return new Listener(channel, url, settings.tls() == null ? local : url);
        } catch (IOException | URISyntaxException | IllegalArgumentException e) {
            throw Problem.invalid(
                    "Cannot listen on " + settings.host() + ":" + settings.port() + ": " + e.getMessage() + ".",
                    "Stop what is using it, or give another --host or --port.");
        }
    }

    private static URI origin(URI url) {
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        if (!Set.of("http", "https").contains(scheme)
                || url.getHost() == null
                || url.getRawUserInfo() != null
                || url.getRawQuery() != null
                || !url.getRawPath().matches("/?")) {
            throw Problem.invalid(
                    "The public URL must be a scheme and a host, with no path.",
                    "Give one such as https://hub.example.com.");
        }
        boolean usualPort = url.getPort() == -1 || url.getPort() == (scheme.equals("https") ? 443 : 80);
        return URI.create(
                scheme + "://" + url.getHost().toLowerCase(Locale.ROOT) + (usualPort ? "" : ":" + url.getPort()));
    }

    void attach(JavalinConfig config, SslContextFactory.@Nullable Server tls) {
        config.jetty.modifyServer(server -> server.setStopTimeout(Limits.CALL.toMillis()));
        config.jetty.addConnector((server, http) -> {
            http.setSendServerVersion(false);
            if (tls != null) {
                // The gate checks the host; a health check by address must not be refused for its name.
                http.addCustomizer(new SecureRequestCustomizer(false));
            }
            var connector = new ServerConnector(server, tls, new HttpConnectionFactory(http));
            // Longer than the longest wait, during which a connection is silent.
            connector.setIdleTimeout(Limits.CALL.multipliedBy(2).toMillis());
            connector.setShutdownIdleTimeout(100);
            try {
                connector.open(channel);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return connector;
        });
    }
}
