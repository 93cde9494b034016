package dev.ropewalk.access;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Subject;
import dev.ropewalk.core.Surface;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns a secret into a {@link Caller}. Only what can never change is cached; rights are read in each transaction. */
public final class Callers {
    /** The audience of a connector's token whose client named no resource. */
    public static final String ANY_MCP_ADDRESS = "mcp";

    private static final String CREDENTIAL = """
            select c.id, c.agent_id, c.kind, c.member_id, m.name, c.revoked_at, c.expires_at, k.audience,
                k.expires_at as secret_expires_at, s.role, s.workstreams, coalesce(c.scopes, g.scopes) as scopes
            from secrets k
            join credentials c on c.id = k.credential_id
            join members m on m.id = c.member_id
            left join memberships s on s.project_id = ? and s.member_id = c.member_id
            left join grants g on g.credential_id = c.id and g.project_id = s.project_id
            where k.hash = ?""";

    /** A secret that the hub issued, whether or not it still works. */
    public record Known(String hash, String credentialId, String memberId, CredentialKind kind) {}

    private final Store store;
    private final Cache<String, Known> known =
            Caffeine.newBuilder().maximumSize(20_000).build();
    private final Map<String, Caller.Place> places = new ConcurrentHashMap<>();

    public Callers(Store store) {
        this.store = store;
    }

    /** Refuses a secret that was never issued, so that it does not get as far as the queue of writes. */
    public Known recognize(@Nullable String secret) {
        if (secret == null) {
            throw Problem.unauthorized("The request has no credential.");
        }
        String hash = Hashes.sha256(secret);
        Known found = known.getIfPresent(hash);
        if (found == null) {
            found = store.read(tx -> tx.one(
                            "select c.id, c.member_id, c.kind from secrets k"
                                    + " join credentials c on c.id = k.credential_id where k.hash = ?",
                            row -> new Known(
                                    hash,
                                    row.text("id"),
                                    row.text("member_id"),
                                    row.word("kind", CredentialKind.class)),
                            hash))
                    .orElseThrow(Callers::unknown);
            known.put(hash, found);
        }
        return found;
    }

    /** The project with that key or id. */
    public Optional<Caller.Place> place(String name) {
        Caller.Place place = places.get(name);
        if (place != null) {
            return Optional.of(place);
        }
        Optional<Caller.Place> found = !Projects.isName(name)
                ? Optional.empty()
                : store.read(tx -> tx.one(
                        "select id, key from projects where key = ? or public_id = ?",
                        row -> new Caller.Place(row.number("id"), row.text("key")),
                        name,
                        name));
        found.ifPresent(it -> places.put(name, it));
        return found;
    }

    /** The caller in that project or, without one, in the hub. A project out of its reach does not exist for it. */
    public static Caller authenticate(
            Tx tx, Known secret, Dispatcher.Entry entry, Caller.@Nullable Place place, Subject subject) {
        Caller caller = tx.one(
                        CREDENTIAL,
                        row -> caller(row, identity(tx, row, entry), place, subject, entry),
                        place == null ? Store.HUB : place.id(),
                        secret.hash())
                .orElseThrow(Callers::unknown);
        if (place != null) {
            return caller;
        }
        Set<Scope> anywhere = EnumSet.noneOf(Scope.class);
        Standing.all(tx, caller.identity()).forEach(standing -> anywhere.addAll(standing.scopes()));
        return new Caller(caller.identity(), null, anywhere, List.of(), subject);
    }

    public static Problem noProject(String name) {
        return Problem.notFound(
                "project", name, "`ropewalk status`, or `projects_list`, shows the projects that you reach.");
    }

    private static Caller caller(
            Row row, Caller.Identity identity, Caller.@Nullable Place place, Subject subject, Dispatcher.Entry entry)
            throws SQLException {
        if (place == null) {
            return new Caller(identity, null, Set.of(), List.of(), subject);
        }
        if (row.textOrNull("role") == null || row.textOrNull("scopes") == null) {
            throw noProject(requireNonNullElse(entry.project(), place.key()));
        }
        Standing standing = Standing.read(row, place, identity);
        return new Caller(identity, place, standing.scopes(), standing.workstreams(), subject);
    }

    private static Caller.Identity identity(Tx tx, Row row, Dispatcher.Entry entry) throws SQLException {
        CredentialKind kind = row.word("kind", CredentialKind.class);
        String audience = row.textOrNull("audience");
        if (row.timeOrNull("revoked_at") != null) {
            throw Problem.unauthorized("The credential was revoked.");
        }
        if (hasPassed(tx, row.timeOrNull("expires_at")) || hasPassed(tx, row.timeOrNull("secret_expires_at"))) {
            throw Problem.unauthorized("The credential has expired.");
        }
        if ((kind == CredentialKind.BROWSER) != (entry.surface() == Surface.INSPECTOR)
                || (audience != null
                        && (entry.mcpPath() == null
                                || !(audience.equals(entry.mcpPath()) || audience.equals(ANY_MCP_ADDRESS))))) {
            throw Problem.unauthorized("The credential was issued for another address of this hub.");
        }
        return new Caller.Identity(
                row.text("id"),
                row.text("agent_id"),
                kind,
                row.text("member_id"),
                row.text("name"),
                isPerson(kind, entry.surface()));
    }

    /** Whatever comes over MCP is an agent's doing, whosever credential it carries. */
    public static boolean isPerson(CredentialKind kind, Surface surface) {
        return kind.isPersonal() && surface != Surface.MCP;
    }

    private static boolean hasPassed(Tx tx, @Nullable Instant time) {
        return time != null && !time.isAfter(tx.now());
    }

    private static Problem unknown() {
        return Problem.unauthorized("This hub does not know the credential.");
    }
}
