package dev.ropewalk.access;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Mints and ends keys. An admin manages everybody's, and a signed-in person their own. */
public final class Keys {
    public record Mint(
            @Arg(value = "What the key is for, as lists and access records show it.", max = 100)
            String label,

            @Arg("By default, those of an agent in the member's role, as far as you have them.") @Nullable
            List<Scope> scopes,

            @Arg("Whose key it is; yours by default.") @Nullable
            String member,

            @Arg(min = 1, max = 3_650) @Nullable Integer expiresInDays) {}

    public record Minted(
            String keyId,
            String agentId,
            @Arg(value = "Shown once.", secret = true) String key) {}

    public record Named(String keyId) {}

    public record Ended(String keyId, String status) {}

    public record Filter(
            @Arg(Member.DOC) @Nullable String member,
            @JsonUnwrapped Paging paging) {}

    public record Listed(List<Key> keys, @Nullable String nextCursor) {}

    @Op(
            name = "key.mint",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            doc = "Makes an agent key for this project, with no scope that you or its member lack.")
    public Minted mint(Tx tx, Caller caller, Mint request) {
        Member member =
                Memberships.get(tx, caller.projectId(), requireNonNullElse(request.member(), caller.memberId()));
        if (!member.id().equals(caller.memberId())) {
            caller.require(Scope.ADMIN, "mint a key for another member");
        }
        Set<Scope> scopes = grantable(
                caller,
                member,
                request.scopes() != null
                        ? request.scopes()
                        : member.role().agentScopes().stream()
                                .filter(caller::has)
                                .toList());
        Instant expiresAt =
                request.expiresInDays() == null ? null : tx.now().plus(Duration.ofDays(request.expiresInDays()));
        Reach reach = Reach.project(caller.projectId(), scopes);
        return issue(
                tx,
                new Credentials.Draft(member.id(), CredentialKind.KEY, request.label(), reach, expiresAt),
                Ids.next("agent"));
    }

    @Op(
            name = "key.revoke",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            doc =
                    "Ends a key, connector or login from its next call. Another member's connector only loses this project.")
    public Ended revoke(Tx tx, Caller caller, Named request) {
        Key key = managed(tx, caller, request.keyId());
        if (isWhollyTheirs(tx, caller, key)) {
            Credentials.revoke(tx, key.keyId());
        } else if (Reach.of(tx, key.keyId()).everywhere() == null) {
            Credentials.withdraw(tx, key.keyId(), caller.projectId());
        } else {
            throw reachesFurther();
        }
        return new Ended(key.keyId(), "revoked");
    }

    @Op(
            name = "key.replace",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            doc = "Revokes a key and mints its like. The new key keeps the agent id, and so the old one's sessions.")
    public Minted replace(Tx tx, Caller caller, Named request) {
        Key key = managed(tx, caller, request.keyId());
        if (key.kind() != CredentialKind.KEY) {
            throw Problem.invalid(
                    "Only a key can be replaced.", "Revoke this credential, and sign in again from its client.");
        }
        Reach reach = Reach.of(tx, key.keyId());
        Reach held = key.memberId().equals(caller.memberId())
                ? Reach.of(tx, caller.identity().credentialId())
                : Reach.delegable(tx, caller);
        if (!held.covers(reach)) {
            throw reachesFurther();
        }
        Instant expiresAt =
                key.expiresAt() == null ? null : tx.now().plus(Duration.between(key.createdAt(), key.expiresAt()));
        // A key that was replaced before has a successor, which must not live on beside this one.
        tx.list(
                        "select id from credentials where member_id = ? and agent_id = ?",
                        row -> row.text("id"),
                        key.memberId(),
                        key.agentId())
                .forEach(id -> Credentials.revoke(tx, id));
        return issue(
                tx, new Credentials.Draft(key.memberId(), key.kind(), key.label(), reach, expiresAt), key.agentId());
    }

    @Op(
            name = "key.delete",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            doc = "Removes a revoked key from the list. Its access records stay.")
    public Ended delete(Tx tx, Caller caller, Named request) {
        Key key = managed(tx, caller, request.keyId());
        if (key.status() != Key.Status.REVOKED) {
            throw Problem.conflict("key_active", "The key has not been revoked.", "Call `key.revoke` first.");
        }
        tx.update("delete from credentials where id = ?", key.keyId());
        return new Ended(key.keyId(), "deleted");
    }

    @Op(
            name = "keys.list",
            kind = QUERY,
            scope = {Scope.KEYS_READ, Scope.ADMIN},
            forSelf = true,
            doc =
                    "The project's keys, connectors and logins, newest first. A person without `keys:read` sees their own.")
    public Listed list(Tx tx, Caller caller, Filter request) {
        String member = request.member() == null
                ? null
                : Memberships.get(tx, caller.projectId(), request.member()).id();
        boolean seesAll = caller.has(Scope.KEYS_READ) || caller.has(Scope.ADMIN);
        if (!seesAll && member != null && !member.equals(caller.memberId())) {
            caller.require(Scope.KEYS_READ, "list another member's keys");
        }
        Page<Key> page = Key.page(tx, caller.projectId(), seesAll ? member : caller.memberId(), request.paging());
        return new Listed(page.items(), page.nextCursor());
    }

    static Minted issue(Tx tx, Credentials.Draft draft, String agentId) {
        String id = Credentials.create(tx, draft, agentId);
        String secret = Secrets.next("rwk");
        Credentials.attach(tx, id, secret, null, null);
        return new Minted(id, agentId, secret);
    }

    private static Set<Scope> grantable(Caller caller, Member member, List<Scope> scopes) {
        if (scopes.isEmpty()) {
            throw Problem.invalidField("scopes", "is empty", "Name at least one, such as work:read.");
        }
        for (Scope scope : scopes) {
            caller.require(scope, "mint a key with " + scope.text());
            if (!member.role().scopes().contains(scope)) {
                throw Problem.forbidden(
                        "The role " + member.role().word() + " does not have the scope " + scope.text() + ".",
                        "Leave it out, or change the member's role first.");
            }
        }
        return EnumSet.copyOf(scopes);
    }

    private static Key managed(Tx tx, Caller caller, String id) {
        return Key.find(tx, caller.projectId(), id)
                .filter(key -> caller.has(Scope.ADMIN) || key.memberId().equals(caller.memberId()))
                .orElseThrow(() -> Problem.notFound("key", id, "`keys.list` shows the keys' ids."));
    }

    private static boolean isWhollyTheirs(Tx tx, Caller caller, Key key) {
        return key.memberId().equals(caller.memberId())
                || Reach.delegable(tx, caller).everywhere() != null;
    }

    private static Problem reachesFurther() {
        return Problem.forbidden(
                "That credential has scopes or projects that yours lacks.", "Ask its own member or the hub's owner.");
    }
}
