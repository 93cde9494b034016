package dev.ropewalk.core;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling and what they may do, as read in the current transaction.
 *
 * @param place the project called; absent in a hub operation, where {@code scopes} are those held in any project
 * @param workstreams the only workstreams that the member may see; empty for all
 */
public record Caller(
        Identity identity, @Nullable Place place, Set<Scope> scopes, List<String> workstreams, Subject subject) {

    /**
     * A credential and its member.
     *
     * @param agentId owns sessions and receipts, and stays the same when a key is replaced or a token rotates
     * @param person whether a person is acting, and not an agent on their behalf
     */
    public record Identity(
            String credentialId,
            String agentId,
            CredentialKind kind,
            String memberId,
            String memberName,
            boolean person) {}

    /** A project: its number in the database and the key in its addresses. */
    public record Place(long id, String key) {}

    public long projectId() {
        return requireNonNull(place, "a hub operation has no project").id();
    }

    public String projectKey() {
        return requireNonNull(place, "a hub operation has no project").key();
    }

    public String memberId() {
        return identity.memberId();
    }

    public String agentId() {
        return identity.agentId();
    }

    public boolean isPerson() {
        return identity.person();
    }

    public boolean isInInspector() {
        return identity.kind() == CredentialKind.BROWSER;
    }

    public boolean has(Scope scope) {
        return scopes.contains(scope);
    }

    /** Refuses the call unless it holds the scope; {@code action} completes the sentence "To …". */
    public void require(Scope scope, String action) {
        if (!has(scope)) {
            throw Problem.lacksScope(action, List.of(scope));
        }
    }

    /** Whether work in that workstream, or in none, is visible. */
    public boolean sees(@Nullable String workstream) {
        return workstreams.isEmpty() || (workstream != null && workstreams.contains(workstream));
    }
}
