package dev.ropewalk.access.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Callers;
import dev.ropewalk.access.Credentials;
import dev.ropewalk.access.Reach;
import dev.ropewalk.access.Secrets;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Trades codes and refresh tokens for new tokens, and revokes them. */
public final class Tokens {
    public static final Retention RETENTION = new Retention("oauth_tickets", "hash", "expires_at", Duration.ofDays(1));
    private static final Duration ACCESS = Duration.ofHours(1);
    private static final Duration REFRESH = Duration.ofDays(90);
    /** Two terminals that share a connector do refresh at the same moment. */
    private static final Duration RETRY = Duration.ofSeconds(10);

    public record Issued(String accessToken, String tokenType, long expiresIn, String refreshToken, String scope) {}

    private record Ticket(
            String hash,
            String credentialId,
            String clientId,
            @Nullable String audience,
            @Nullable String redirectUri,
            @Nullable String challenge,
            @Nullable Instant spentAt) {}

    private final Store store;
    private final Resources resources;

    public Tokens(Store store, Addresses addresses) {
        this.store = store;
        this.resources = new Resources(addresses);
    }

    public Issued exchange(Map<String, String> form) {
        boolean byCode = switch (form.getOrDefault("grant_type", "")) {
            case "authorization_code" -> true;
            case "refresh_token" -> false;
            default ->
                throw new OAuthError(
                        "unsupported_grant_type", "grant_type must be authorization_code or refresh_token.");
        };
        String secret = form.getOrDefault(byCode ? "code" : "refresh_token", "");
        // Reuse must end the grant and also be refused, so it leaves the transaction as a result and not as a failure.
        return store.read(tx -> {
                    Ticket ticket = find(tx, secret)
                            .filter(found -> (found.challenge() != null) == byCode
                                    && found.clientId().equals(form.get("client_id")))
                            .orElseThrow(() -> invalid("It is unknown, expired, revoked, or another client's."));
                    check(tx, ticket, form);
                    tx.needWrite(Store.HUB);
                    if (ticket.spentAt() != null
                            && (byCode || ticket.spentAt().plus(RETRY).isBefore(tx.now()))) {
                        Credentials.revoke(tx, ticket.credentialId());
                        return Optional.<Issued>empty();
                    }
                    return Optional.of(issue(tx, ticket));
                })
                .orElseThrow(() -> invalid("It was already used, so the grant has been ended. Sign in again."));
    }

    /** Ends the whole grant of an access or refresh token. An unknown token is no error. */
    public void revoke(String token) {
        store.read(tx -> {
            Optional<String> credential = find(tx, token)
                    .map(Ticket::credentialId)
                    .or(() -> tx.one(
                            "select credential_id from secrets where hash = ? and expires_at is not null",
                            row -> row.text("credential_id"),
                            Hashes.sha256(token)));
            credential.ifPresent(id -> {
                tx.needWrite(Store.HUB);
                Credentials.revoke(tx, id);
            });
            return credential;
        });
    }

    private void check(Tx tx, Ticket ticket, Map<String, String> form) {
        if (ticket.challenge() != null) {
            byte[] digest = HexFormat.of().parseHex(Hashes.sha256(form.getOrDefault("code_verifier", "")));
            if (!Base64.getUrlEncoder().withoutPadding().encodeToString(digest).equals(ticket.challenge())) {
                throw invalid("code_verifier does not match the challenge.");
            }
            if (form.containsKey("redirect_uri") && !Objects.equals(form.get("redirect_uri"), ticket.redirectUri())) {
                throw invalid("redirect_uri is not the one that the code was sent to.");
            }
        }
        if (form.containsKey("resource")) {
            String audience =
                    resources.audience(Client.find(tx, ticket.clientId()).orElseThrow(), form.get("resource"));
            if (!Objects.equals(audience, ticket.audience()) && !Callers.ANY_MCP_ADDRESS.equals(ticket.audience())) {
                throw new OAuthError("invalid_target", "The grant is for another resource.");
            }
        }
    }

    private static Issued issue(Tx tx, Ticket ticket) {
        String id = ticket.credentialId();
        String access = Secrets.next("rwa");
        String refresh = Secrets.next("rwr");
        tx.update("update oauth_tickets set spent_at = ? where hash = ? and spent_at is null", tx.now(), ticket.hash());
        tx.update(
                "insert into oauth_tickets (hash, credential_id, client_id, audience, expires_at) values (?, ?, ?, ?, ?)",
                Hashes.sha256(refresh),
                id,
                ticket.clientId(),
                ticket.audience(),
                tx.now().plus(REFRESH));
        tx.update("update credentials set expires_at = ? where id = ?", tx.now().plus(REFRESH), id);
        Credentials.attach(tx, id, access, ticket.audience(), tx.now().plus(ACCESS));
        Reach reach = Reach.of(tx, id);
        Set<Scope> scopes = new HashSet<>(requireNonNullElse(reach.everywhere(), Set.of()));
        reach.grants().values().forEach(scopes::addAll);
        return new Issued(access, "Bearer", ACCESS.toSeconds(), refresh, Scope.join(scopes));
    }

    private static Optional<Ticket> find(Tx tx, String secret) {
        return tx.one(
                "select t.* from oauth_tickets t join credentials c on c.id = t.credential_id"
                        + " where t.hash = ? and t.expires_at > ? and c.revoked_at is null",
                row -> new Ticket(
                        row.text("hash"),
                        row.text("credential_id"),
                        row.text("client_id"),
                        row.textOrNull("audience"),
                        row.textOrNull("redirect_uri"),
                        row.textOrNull("challenge"),
                        row.timeOrNull("spent_at")),
                Hashes.sha256(secret),
                tx.now());
    }

    private static OAuthError invalid(String description) {
        return new OAuthError("invalid_grant", description);
    }
}
