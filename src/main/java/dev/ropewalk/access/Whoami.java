package dev.ropewalk.access;

import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Tells a credential what it is. */
public final class Whoami {
    public record Person(String id, String name) {}

    public record Credential(String id, CredentialKind kind) {}

    public record Reached(
            String id,
            String key,
            String name,
            String organization,
            Role role,
            Set<Scope> scopes,
            List<String> workstreams) {}

    public record Self(Person member, Credential credential, List<Reached> projects) {}

    @Op(
            name = "whoami",
            kind = QUERY,
            scope = {},
            hub = true,
            doc = "Your member, your credential, and the projects that it reaches with the scopes held in each.")
    public Self whoami(Tx tx, Caller caller, Nothing request) {
        Caller.Identity identity = caller.identity();
        List<Reached> projects = new ArrayList<>();
        for (Standing standing : Standing.all(tx, identity)) {
            Projects.Project project = Projects.get(tx, standing.place().id());
            projects.add(new Reached(
                    project.id(),
                    project.key(),
                    project.name(),
                    project.organization(),
                    standing.role(),
                    standing.scopes(),
                    standing.workstreams()));
        }
        return new Self(
                new Person(identity.memberId(), identity.memberName()),
                new Credential(identity.credentialId(), identity.kind()),
                projects);
    }
}
