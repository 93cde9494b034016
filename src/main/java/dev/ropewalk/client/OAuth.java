package dev.ropewalk.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A hub's authorization server, as its built-in public client sees it. */
public final class OAuth {
    private static final String CLIENT_ID = "ropewalk-cli";
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private final ApiBase hub;
    private final JsonNode metadata;

    private OAuth(ApiBase hub, JsonNode metadata) {
        this.hub = hub;
        this.metadata = metadata;
    }

    public static OAuth of(ApiBase hub) {
        JsonNode metadata = send(hub, hub.at("/.well-known/oauth-authorization-server"), null)
                .json();
        String issuer = metadata.path("issuer").asString("");
        if (issuer.isEmpty()) {
            throw Failures.misconfigured(hub.root() + " offers no sign-in.", "Check the hub's address.");
        }
        if (!ApiBase.parse(issuer).equals(hub)) {
            throw Failures.misconfigured(
                    "The hub at " + hub.root() + " goes by the address " + issuer + ".",
                    "If you trust that address, run `ropewalk login " + issuer + "`.");
        }
        return new OAuth(hub, metadata);
    }

    public String issuer() {
        return metadata.path("issuer").asString();
    }

    /** The page at which a person approves a login. */
    public String authorizationUrl(String redirect, String state, String verifier) {
        byte[] digest = HexFormat.of().parseHex(Hashes.sha256(verifier));
        return endpoint("authorization_endpoint") + "?"
                + form(
                        "response_type",
                        "code",
                        "redirect_uri",
                        redirect,
                        "state",
                        state,
                        "code_challenge",
                        Base64.getUrlEncoder().withoutPadding().encodeToString(digest),
                        "code_challenge_method",
                        "S256");
    }

    public Secret redeem(String code, String redirect, String verifier) {
        return tokens(form(
                "grant_type", "authorization_code", "code", code, "redirect_uri", redirect, "code_verifier", verifier));
    }

    Secret refresh(String refreshToken) {
        return tokens(form("grant_type", "refresh_token", "refresh_token", refreshToken));
    }

    /** Ends a login: revoking its refresh token takes its access tokens along. */
    public void revoke(Secret login) {
        String refreshToken = requireNonNull(login.refreshToken());
        Http.Reply reply = send(hub, endpoint("revocation_endpoint"), form("token", refreshToken));
        if (!reply.succeeded()) {
            throw Problem.invalid("The hub did not revoke the login: " + reason(reply), "Try again.");
        }
    }

    private Secret tokens(String request) {
        Http.Reply reply = send(hub, endpoint("token_endpoint"), request);
        JsonNode granted = reply.json();
        if (!reply.succeeded() || !granted.has("access_token")) {
            throw Failures.signedOut("The hub no longer accepts this login: " + reason(reply), "Run `ropewalk login`.");
        }
        return new Secret(
                hub.toString(),
                granted.path("access_token").asString(),
                granted.path("refresh_token").asString(),
                Instant.now().plusSeconds(granted.path("expires_in").asLong()));
    }

    private URI endpoint(String name) {
        String url = metadata.path(name).asString("");
        if (!url.startsWith(issuer() + "/")) {
            throw Failures.misconfigured(
                    "The " + name + " of " + hub.root() + " lies elsewhere, so nothing was sent to it.",
                    "Check the hub's --public-url.");
        }
        return URI.create(url);
    }

    private String form(String... namesAndValues) {
        var form = new StringJoiner("&").add("client_id=" + CLIENT_ID);
        form.add("resource=" + URLEncoder.encode(issuer() + "/v1", UTF_8));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            form.add(namesAndValues[i] + "=" + URLEncoder.encode(namesAndValues[i + 1], UTF_8));
        }
        return form.toString();
    }

    private static String reason(Http.Reply reply) {
        return reply.json().path("error_description").asString("HTTP " + reply.status() + ".");
    }

    private static Http.Reply send(ApiBase hub, URI url, @Nullable String form) {
        try {
            Map<String, String> headers = Map.of("Content-Type", "application/x-www-form-urlencoded");
            Http.Reply reply = Http.send(url, headers, form == null ? null : form.getBytes(UTF_8), TIMEOUT);
            if (reply.status() >= 500 || reply.status() == 429) {
                throw new IOException("HTTP " + reply.status());
            }
            return reply;
        } catch (IOException e) {
            throw Failures.unreachable(hub, e, "Check that it runs, and try again.");
        }
    }
}
