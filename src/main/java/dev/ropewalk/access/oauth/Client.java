package dev.ropewalk.access.oauth;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A program that asks for access. It has no secret, and its name is only its own claim. */
public record Client(String id, String name, List<String> redirectUris) {
    public static final Retention RETENTION = new Retention("oauth_clients", "id", "expires_at", Duration.ZERO);
    static final Client COMMAND_LINE = new Client("ropewalk-cli", "Ropewalk command line", List.of());
    private static final int MOST_UNUSED = 10_000;
    private static final Set<String> NEVER = Set.of(
            "javascript", "data", "file", "vbscript", "blob", "about", "ftp", "ws", "wss", "view-source", "filesystem");

    /** Registering the same metadata again gives the same client. */
    public static Client register(Store store, JsonNode metadata) {
        JsonNode given = metadata.path("redirect_uris");
        List<String> uris = given.valueStream().map(uri -> uri.stringValue("")).toList();
        if (!given.isArray()
                || uris.isEmpty()
                || uris.size() > 20
                || !uris.stream().allMatch(Client::isSafe)) {
            throw new OAuthError(
                    "invalid_redirect_uri",
                    "Give 1 to 20 redirect_uris, each https, http on loopback, or an application's own scheme, with no fragment.");
        }
        String name = Texts.cut(
                metadata.path("client_name")
                        .stringValue("")
                        .replaceAll("\\p{C}", "")
                        .strip(),
                80);
        var client = new Client(
                "c_" + Hashes.sha256(name + Json.text(uris)).substring(0, 32),
                name.isEmpty() ? "Unnamed client" : name,
                uris);
        store.write(Store.HUB, tx -> {
            // Anybody may register, so those that nobody has consented to cannot pile up.
            tx.update(
                    "delete from oauth_clients where expires_at <= (select expires_at from oauth_clients"
                            + " where expires_at is not null order by expires_at desc limit 1 offset ?)",
                    MOST_UNUSED);
            return tx.update(
                    "insert into oauth_clients (id, name, redirect_uris, expires_at) values (?, ?, ?, ?) on conflict (id)"
                            + " do update set expires_at = excluded.expires_at where oauth_clients.expires_at is not null",
                    client.id,
                    client.name,
                    Json.text(uris),
                    tx.now().plus(Duration.ofDays(30)));
        });
        return client;
    }

    static Optional<Client> find(Tx tx, String id) {
        if (id.equals(COMMAND_LINE.id)) {
            return Optional.of(COMMAND_LINE);
        }
        return !id.matches("c_[0-9a-f]{32}")
                ? Optional.empty()
                : tx.one(
                        "select name, redirect_uris from oauth_clients where id = ?",
                        row -> new Client(id, row.text("name"), row.jsonList("redirect_uris", String.class)),
                        id);
    }

    public boolean isCommandLine() {
        return equals(COMMAND_LINE);
    }

    /** Exactly as registered; but a program on the person's own machine listens on whichever port is free. */
    boolean mayRedirectTo(String uri) {
        return isSafe(uri)
                && (isCommandLine()
                        ? isLoopback(URI.create(uri))
                        : redirectUris.stream()
                                .anyMatch(registered ->
                                        withoutLoopbackPort(registered).equals(withoutLoopbackPort(uri))));
    }

    private static String withoutLoopbackPort(String text) {
        URI uri = URI.create(text);
        return isLoopback(uri) ? "http://" + uri.getHost() + uri.getRawPath() + "?" + uri.getRawQuery() : text;
    }

    private static boolean isLoopback(URI uri) {
        return "http".equals(uri.getScheme()) && uri.getHost() != null && Addresses.isLoopback(uri.getHost());
    }

    private static boolean isSafe(String text) {
        try {
            URI uri = new URI(text);
            if (text.length() > 500
                    || !text.equals(uri.toASCIIString())
                    || !uri.isAbsolute()
                    || uri.isOpaque()
                    || uri.getRawFragment() != null
                    || uri.getRawUserInfo() != null) {
                return false;
            }
            return switch (uri.getScheme().toLowerCase(Locale.ROOT)) {
                case "http" -> isLoopback(uri);
                case "https" -> uri.getHost() != null;
                default -> !NEVER.contains(uri.getScheme().toLowerCase(Locale.ROOT));
            };
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
