package dev.ropewalk.access;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a credential works and with which scopes, before its member's roles narrow them.
 *
 * @param everywhere its scopes in every project of its member, present and future; absent if it has only grants
 */
public record Reach(@Nullable Set<Scope> everywhere, Map<Long, Set<Scope>> grants) {
    public static final Reach FULL = new Reach(Set.of(Scope.values()), Map.of());

    public static Reach project(long id, Set<Scope> scopes) {
        return new Reach(null, Map.of(id, scopes));
    }

    /** What a credential was given. */
    public static Reach of(Tx tx, String credentialId) {
        List<Set<Scope>> everywhere = tx.list(
                "select scopes from credentials where id = ? and scopes is not null",
                row -> Scope.parse(row.text("scopes")),
                credentialId);
        Map<Long, Set<Scope>> grants = new TreeMap<>();
        tx.list(
                "select project_id, scopes from grants where credential_id = ?",
                row -> Optional.ofNullable(grants.put(row.number("project_id"), Scope.parse(row.text("scopes")))),
                credentialId);
        return new Reach(everywhere.isEmpty() ? null : everywhere.getFirst(), grants);
    }

    /** The most that the caller may hand to another member: what it holds where it is an admin. */
    public static Reach delegable(Tx tx, Caller caller) {
        Reach own = of(tx, caller.identity().credentialId());
        if (own.everywhere != null && Memberships.isOwner(tx, caller.memberId())) {
            return own;
        }
        Map<Long, Set<Scope>> grants = new TreeMap<>();
        for (Standing standing : Standing.all(tx, caller.identity())) {
            if (standing.scopes().contains(Scope.ADMIN)) {
                grants.put(standing.place().id(), standing.scopes());
            }
        }
        return new Reach(null, grants);
    }

    public Set<Scope> in(long project) {
        return everywhere != null ? everywhere : grants.getOrDefault(project, Set.of());
    }

    public boolean covers(Reach other) {
        return (other.everywhere == null || (everywhere != null && everywhere.containsAll(other.everywhere)))
                && other.grants.entrySet().stream()
                        .allMatch(grant -> in(grant.getKey()).containsAll(grant.getValue()));
    }
}
