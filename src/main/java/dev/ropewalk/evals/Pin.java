package dev.ropewalk.evals;

import dev.ropewalk.access.Projects;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.store.Tx;

/** The whole scope of a read, which a tool never takes from a default. */
public record Pin(
        String organization,
        String project,
        String benchmark,
        @Arg(orNumber = true) String version) {
    public static Pin of(Tx tx, Caller caller, Pinned version) {
        return new Pin(
                Projects.get(tx, caller.projectId()).organization(),
                caller.projectKey(),
                version.benchmark(),
                version.version());
    }

    /** The Version, if the organization and project are the ones that were called. */
    public Pinned resolve(Tx tx, Caller caller) {
        Projects.Project own = Projects.get(tx, caller.projectId());
        if (!own.organization().equals(organization)
                || !(own.key().equals(project) || own.id().equals(project))) {
            throw Problem.notFound(
                    "project",
                    organization + "/" + project,
                    "This call reached organization `" + own.organization() + "`, project `" + own.key() + "`.");
        }
        return Versions.named(tx, caller.projectId(), benchmark, version);
    }
}
