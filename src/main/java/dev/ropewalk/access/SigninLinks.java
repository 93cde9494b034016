package dev.ropewalk.access;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One-time links that sign a person in. A link gives no more than its issuer held. */
public final class SigninLinks {
    static final Duration SHORT = Duration.ofMinutes(15);

    public record Request(
            @Arg("Whom it signs in; you by default.") @Nullable
            String member) {}

    public record Issued(
            @Arg(value = "Good once, for 15 minutes.", secret = true)
            String url,

            Instant expiresAt) {}

    private final Addresses addresses;

    public SigninLinks(Addresses addresses) {
        this.addresses = addresses;
    }

    @Op(
            name = "signin.link",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            hub = true,
            doc = "Makes a link that signs a member in to the Inspector.")
    public Issued link(Tx tx, Caller caller, Request request) {
        String member = request.member() == null ? caller.memberId() : find(tx, caller, request.member());
        Reach reach = member.equals(caller.memberId()) && caller.isPerson()
                ? Reach.of(tx, caller.identity().credentialId())
                : Reach.delegable(tx, caller);
        return new Issued(
                addresses.signin(issue(tx, member, reach, SHORT)), tx.now().plus(SHORT));
    }

    static String issue(Tx tx, String memberId, Reach reach, Duration life) {
        String token = Secrets.next("rwl");
        tx.update(
                "insert into signin_links (hash, member_id, reach, expires_at) values (?, ?, ?, ?)",
                Hashes.sha256(token),
                memberId,
                Json.text(reach),
                tx.now().plus(life));
        return token;
    }

    private static String find(Tx tx, Caller caller, String name) {
        Set<String> found = new HashSet<>();
        for (Standing standing : Standing.all(tx, caller.identity())) {
            Memberships.find(tx, standing.place().id(), name)
                    .filter(member -> standing.scopes().contains(Scope.ADMIN)
                            || member.id().equals(caller.memberId()))
                    .ifPresent(member -> found.add(member.id()));
        }
        if (found.isEmpty()) {
            caller.require(Scope.ADMIN, "make a sign-in link for another member");
            throw Memberships.noMember(name);
        }
        if (found.size() > 1) {
            throw Problem.invalidField(
                    "member", "names different people in different projects", "Give the member's id.");
        }
        return found.iterator().next();
    }
}
