package dev.ropewalk.access;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A credential as one project sees it. Browser sign-ins are not among them. */
public record Key(
        String keyId,
        String agentId,
        String label,
        CredentialKind kind,
        String memberId,
        String member,
        Set<Scope> scopes,
        Status status,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable Instant lastUsedAt) {
    public enum Status {
        ACTIVE,
        EXPIRED,
        REVOKED
    }

    /** The range keeps PostgreSQL from walking all access records, newest first, for a key that is seldom used. */
    private static final String SELECT = """
            select c.id, c.agent_id, c.label, c.kind, c.member_id, m.name, c.created_at, c.expires_at, c.revoked_at,
                coalesce(c.scopes, g.scopes) as scopes,
                (select a.at from access_records a where a.project_id = p.id and a.credential_id between c.id and c.id
                    order by a.credential_id desc, a.id desc limit 1) as last_used_at
            from credentials c
            join projects p on p.id = ?
            join members m on m.id = c.member_id
            left join grants g on g.credential_id = c.id and g.project_id = p.id
            where c.kind <> 'browser' and (g.scopes is not null or (c.scopes is not null and exists (
                select 1 from memberships s where s.project_id = p.id and s.member_id = c.member_id)))
            """;

    static Optional<Key> find(Tx tx, long project, String id) {
        return tx.one(SELECT + " and c.id = ?", row -> read(tx, row), project, id);
    }

    /** Newest first; those of one member, if one is given. */
    public static Page<Key> page(Tx tx, long project, @Nullable String memberId, Paging paging) {
        String before = requireNonNullElse(paging.cursor(), "~");
        String order = " and c.id < ? order by c.id desc limit ?";
        int count = Page.fetch(paging.limit());
        List<Key> keys = memberId == null
                ? tx.list(SELECT + order, row -> read(tx, row), project, before, count)
                : tx.list(
                        SELECT + " and c.member_id = ?" + order,
                        row -> read(tx, row),
                        project,
                        memberId,
                        before,
                        count);
        return Page.of(keys, paging.limit(), Key::keyId);
    }

    private static Key read(Tx tx, Row row) throws SQLException {
        Instant expiresAt = row.timeOrNull("expires_at");
        Status status = expiresAt != null && !expiresAt.isAfter(tx.now()) ? Status.EXPIRED : Status.ACTIVE;
        return new Key(
                row.text("id"),
                row.text("agent_id"),
                row.text("label"),
                row.word("kind", CredentialKind.class),
                row.text("member_id"),
                row.text("name"),
                Scope.parse(row.text("scopes")),
                row.timeOrNull("revoked_at") != null ? Status.REVOKED : status,
                row.time("created_at"),
                expiresAt,
                row.timeOrNull("last_used_at"));
    }
}
