package dev.ropewalk.access;

import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes and ends credentials of every kind. */
public final class Credentials {
    /** A credential that is about to be stored. */
    public record Draft(
            String memberId,
            CredentialKind kind,
            String label,
            Reach reach,
            @Nullable Instant expiresAt) {}

    private Credentials() {}

    /** Stores a credential that has no secret yet, and returns its id. */
    public static String create(Tx tx, Draft draft, String agentId) {
        String id = Ids.next("key");
        Set<Scope> everywhere = draft.reach().everywhere();
        tx.update(
                "insert into credentials (id, agent_id, member_id, kind, label, scopes, created_at, expires_at)"
                        + " values (?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                agentId,
                draft.memberId(),
                draft.kind(),
                draft.label(),
                everywhere == null ? null : Scope.join(everywhere),
                tx.now(),
                draft.expiresAt());
        draft.reach().grants().forEach((project, scopes) -> grant(tx, id, project, scopes));
        return id;
    }

    public static void grant(Tx tx, String id, long project, Set<Scope> scopes) {
        tx.update(
                "insert into grants (credential_id, project_id, scopes) values (?, ?, ?)"
                        + " on conflict (credential_id, project_id) do update set scopes = excluded.scopes",
                id,
                project,
                Scope.join(scopes));
    }

    /** Makes a secret open the credential. With an audience, it does so only at that MCP address. */
    public static void attach(Tx tx, String id, String secret, @Nullable String audience, @Nullable Instant expiresAt) {
        tx.update(
                "insert into secrets (hash, credential_id, audience, expires_at) values (?, ?, ?, ?)",
                Hashes.sha256(secret),
                id,
                audience,
                expiresAt);
    }

    public static void revoke(Tx tx, String id) {
        tx.update("update credentials set revoked_at = ? where id = ? and revoked_at is null", tx.now(), id);
    }

    /** Takes one project from a credential that has grants. Losing its last one revokes it. */
    static void withdraw(Tx tx, String id, long project) {
        if (tx.exists("select 1 from grants where credential_id = ? and project_id <> ?", id, project)) {
            tx.update("delete from grants where credential_id = ? and project_id = ?", id, project);
        } else {
            revoke(tx, id);
        }
    }
}
