package dev.ropewalk.access;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** What one credential may do in one project now: its own scopes, cut down to its member's role. */
public record Standing(Caller.Place place, Role role, Set<Scope> scopes, List<String> workstreams) {
    /** Every project that the credential reaches, oldest first. */
    public static List<Standing> all(Tx tx, Caller.Identity identity) {
        return tx.list(
                """
                select p.id, p.key, s.role, s.workstreams, coalesce(c.scopes, g.scopes) as scopes
                from credentials c
                join memberships s on s.member_id = c.member_id
                join projects p on p.id = s.project_id
                left join grants g on g.credential_id = c.id and g.project_id = p.id
                where c.id = ? and coalesce(c.scopes, g.scopes) is not null order by p.id""",
                row -> read(row, new Caller.Place(row.number("id"), row.text("key")), identity),
                identity.credentialId());
    }

    static Standing read(Row row, Caller.Place place, Caller.Identity identity) throws SQLException {
        Role role = row.word("role", Role.class);
        // A person's login that an agent is using, through the bridge, is worth no more than an agent's key.
        Set<Scope> scopes = identity.kind().isPersonal() && !identity.person() ? role.agentScopes() : role.scopes();
        scopes.retainAll(Scope.parse(row.text("scopes")));
        return new Standing(place, role, scopes, row.jsonList("workstreams", String.class));
    }
}
