package dev.ropewalk.access.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A client's request for access, once it is known that its answer may go to {@code redirectUri}.
 *
 * @param project the only project that its resource reaches, if it names one
 * @param refusal where to send the browser at once, if the request is faulty
 */
public record Authorization(
        Client client,
        String redirectUri,
        @Nullable String state,
        String issuer,
        String challenge,
        @Nullable String audience,
        @Nullable String project,
        Set<Scope> asked,
        @Nullable String refusal) {
    private static final int LONGEST_STATE = 2_000;

    /** An unknown client or a foreign redirect is a {@link Problem}, to be shown and never sent on. */
    public static Authorization of(Tx tx, Addresses addresses, Map<String, String> parameters) {
        Client client = Client.find(tx, parameters.getOrDefault("client_id", ""))
                .orElseThrow(() -> Problem.invalid(
                        "This hub does not know the client that sent you here.",
                        "Remove the hub from that client, and add it again."));
        String redirect = parameters.getOrDefault(
                "redirect_uri",
                client.redirectUris().size() == 1 ? client.redirectUris().getFirst() : "");
        String state = parameters.get("state");
        if (!client.mayRedirectTo(redirect) || (state != null && state.length() > LONGEST_STATE)) {
            throw Problem.invalid(
                    "The client asked to be answered at an address that it did not register, or sent too long a state.",
                    "Nothing was granted. Start again from the client.");
        }
        String challenge = parameters.getOrDefault("code_challenge", "");
        Set<Scope> asked = Scope.parse(parameters.getOrDefault("scope", ""));
        try {
            if (!"code".equals(parameters.get("response_type"))) {
                throw new OAuthError("unsupported_response_type", "response_type must be code.");
            }
            if (!challenge.matches("[\\w-]{43}") || !"S256".equals(parameters.get("code_challenge_method"))) {
                throw new OAuthError(
                        "invalid_request", "PKCE is required: send code_challenge, with code_challenge_method S256.");
            }
            String audience = new Resources(addresses).audience(client, parameters.get("resource"));
            return new Authorization(
                    client,
                    redirect,
                    state,
                    addresses.base(),
                    challenge,
                    audience,
                    Resources.projectOf(audience),
                    asked,
                    null);
        } catch (OAuthError e) {
            return new Authorization(
                    client,
                    redirect,
                    state,
                    addresses.base(),
                    challenge,
                    null,
                    null,
                    asked,
                    answer(redirect, state, addresses.base(), e.fields()));
        }
    }

    public String denied() {
        return answer(redirectUri, state, issuer, Map.of("error", "access_denied"));
    }

    String granted(String code) {
        return answer(redirectUri, state, issuer, Map.of("code", code));
    }

    private static String answer(String redirect, @Nullable String state, String issuer, Map<String, String> fields) {
        Map<String, String> all = new TreeMap<>(fields);
        all.put("iss", issuer);
        if (state != null) {
            all.put("state", state);
        }
        return redirect
                + (redirect.contains("?") ? "&" : "?")
                + all.entrySet().stream()
                        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                        .collect(joining("&"));
    }
}
