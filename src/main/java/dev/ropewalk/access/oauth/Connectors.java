package dev.ropewalk.access.oauth;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Callers;
import dev.ropewalk.access.Credentials;
import dev.ropewalk.access.Keys;
import dev.ropewalk.access.Reach;
import dev.ropewalk.access.Secrets;
import dev.ropewalk.access.Standing;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a person lets a connector do. */
public final class Connectors {
    private static final Duration CODE_LIFE = Duration.ofMinutes(5);

    /** A connector's scopes in one project. */
    public record Grant(String project, List<Scope> scopes) {
        public static boolean mayHold(Scope scope) {
            return scope != Scope.ADMIN && scope != Scope.TEAMS_LAUNCH && scope != Scope.CHECKS_REPORT;
        }
    }

    public record Consent(
            @Arg(value = "The authorization request's parameters.", max = 2_000, items = 20)
            Map<String, String> request,

            @Arg(items = 1_000) List<Grant> grants) {}

    public record Consented(
            @Arg(value = "Where to send the browser; it holds the code.", secret = true)
            String redirect) {}

    public record Update(
            String keyId,

            @Arg(value = "All the projects that it is to reach.", items = 1_000)
            List<Grant> grants) {}

    public record Connector(String keyId, String label, List<Grant> grants) {}

    private final Addresses addresses;

    public Connectors(Addresses addresses) {
        this.addresses = addresses;
    }

    @Op(
            name = "connector.consent",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            hub = true,
            doc = "Approves an OAuth request. Only a person in the Inspector can.")
    public Consented consent(Tx tx, Caller caller, Consent consent) {
        if (!caller.isInInspector()) {
            throw Problem.forbidden("Consent is given only in the Inspector.", "Start the login from the client.");
        }
        Authorization request = Authorization.of(tx, addresses, consent.request());
        if (request.refusal() != null) {
            return new Consented(request.refusal());
        }
        Client client = request.client();
        Instant until = tx.now().plus(CODE_LIFE);
        var draft = client.isCommandLine()
                ? new Credentials.Draft(
                        caller.memberId(),
                        CredentialKind.LOGIN,
                        client.name(),
                        Reach.of(tx, caller.identity().credentialId()),
                        until)
                : new Credentials.Draft(
                        caller.memberId(),
                        CredentialKind.CONNECTOR,
                        client.name(),
                        reach(tx, caller, consent.grants()),
                        until);
        // Consenting to the same client again gives the same agent, which so keeps its sessions.
        String id = Credentials.create(
                tx,
                draft,
                "agent_" + Hashes.sha256(caller.memberId() + client.id()).substring(0, 16));
        String code = Secrets.next("rwc");
        tx.update(
                "insert into oauth_tickets (hash, credential_id, client_id, audience, redirect_uri, challenge, expires_at) values (?, ?, ?, ?, ?, ?, ?)",
                Hashes.sha256(code),
                id,
                client.id(),
                request.audience(),
                request.redirectUri(),
                request.challenge(),
                until);
        tx.update("update oauth_clients set expires_at = null where id = ?", client.id());
        return new Consented(request.granted(code));
    }

    @Op(
            name = "connector.get",
            kind = QUERY,
            scope = Scope.ADMIN,
            forSelf = true,
            hub = true,
            doc = "The projects and scopes of one of your connectors.")
    public Connector get(Tx tx, Caller caller, Keys.Named request) {
        String label = tx.one(
                        "select label from credentials where id = ? and member_id = ? and kind = 'connector' and revoked_at is null",
                        row -> row.text("label"),
                        request.keyId(),
                        caller.memberId())
                .orElseThrow(
                        () -> Problem.notFound("connector of yours", request.keyId(), "`keys.list` shows their ids."));
        Reach reach = Reach.of(tx, request.keyId());
        return new Connector(
                request.keyId(),
                label,
                Standing.all(tx, caller.identity()).stream()
                        .map(standing -> new Grant(
                                standing.place().key(),
                                List.copyOf(reach.in(standing.place().id()))))
                        .filter(grant -> !grant.scopes().isEmpty())
                        .toList());
    }

    @Op(
            name = "connector.update",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            hub = true,
            doc = "Changes the projects and scopes of one of your connectors, from its next call.")
    public Connector update(Tx tx, Caller caller, Update request) {
        var _ = get(tx, caller, new Keys.Named(request.keyId()));
        for (Standing standing : Standing.all(tx, caller.identity())) {
            tx.update(
                    "delete from grants where credential_id = ? and project_id = ?",
                    request.keyId(),
                    standing.place().id());
        }
        reach(tx, caller, request.grants())
                .grants()
                .forEach((project, scopes) -> Credentials.grant(tx, request.keyId(), project, scopes));
        return get(tx, caller, new Keys.Named(request.keyId()));
    }

    private static Reach reach(Tx tx, Caller caller, List<Grant> grants) {
        List<Standing> standings = Standing.all(tx, caller.identity());
        Map<Long, Set<Scope>> granted = new HashMap<>();
        for (Grant grant : grants) {
            Standing standing = standings.stream()
                    .filter(held -> held.place().key().equals(grant.project()))
                    .findFirst()
                    .orElseThrow(() -> Callers.noProject(grant.project()));
            for (Scope scope : grant.scopes()) {
                if (!Grant.mayHold(scope) || !standing.scopes().contains(scope)) {
                    throw Problem.forbidden(
                            "You cannot give a connector " + scope.text() + " in " + grant.project() + ".",
                            "Leave that scope out.");
                }
                granted.computeIfAbsent(standing.place().id(), _ -> EnumSet.noneOf(Scope.class))
                        .add(scope);
            }
        }
        if (granted.isEmpty()) {
            throw Problem.invalid("No project has a scope ticked.", "Tick a project and at least one of its scopes.");
        }
        return new Reach(null, granted);
    }
}
