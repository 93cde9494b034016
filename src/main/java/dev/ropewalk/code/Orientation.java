package dev.ropewalk.code;

import static dev.ropewalk.core.Op.Kind.QUERY;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Key;
import dev.ropewalk.access.Keys;
import dev.ropewalk.access.Projects;
import dev.ropewalk.access.Whoami;
import dev.ropewalk.code.repo.Refs;
import dev.ropewalk.code.repo.RepoState;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What an agent asks first: which projects it reaches, and what is in one. */
public final class Orientation {
    private static final int REFS_SHOWN = 30;

    /** The projects that a credential reaches. */
    public record Reached(List<Whoami.Reached> projects) {}

    /** Where the hub is reached.  */
    public record Domain(
            String host,

            @Arg("Where TLS ends: `at_hub`, `at_proxy` or `none`.")
            String certificate) {}

    /** A branch or tag. */
    public record Tip(String name, String commit) {}

    /** A project at a glance. The repository's fields need {@code code:read}. */
    public record Overview(
            @JsonUnwrapped Projects.Project project,
            Set<Scope> scopes,
            @Nullable String mainBranch,

            @Arg("The main branch, then the branches and tags that moved last.")
            List<Tip> refs,

            @Arg("Whether there are others; `refs.list` has all.") @Nullable
            Boolean moreRefs,

            List<String> benchmarkVersions,
            List<Domain> domains) {}

    private final Addresses addresses;
    private final BiFunction<Tx, Caller, List<String>> benchmarkVersions;

    Orientation(Addresses addresses, BiFunction<Tx, Caller, List<String>> benchmarkVersions) {
        this.addresses = addresses;
        this.benchmarkVersions = benchmarkVersions;
    }

    @Op(
            name = "projects_list",
            kind = QUERY,
            scope = Scope.PROJECT_READ,
            tool = "projects_list",
            hub = true,
            doc = "The projects that this credential may read, with the scopes held in each.",
            hint = "Your projects and scopes.")
    public Reached projects(Tx tx, Caller caller, Nothing request) {
        return new Reached(new Whoami()
                .whoami(tx, caller, request).projects().stream()
                        .filter(project -> project.scopes().contains(Scope.PROJECT_READ))
                        .toList());
    }

    @Op(
            name = "project_get",
            kind = QUERY,
            scope = Scope.PROJECT_READ,
            tool = "project_get",
            doc = "The project's organization, brief, refs and Benchmark Versions, and the hub's domain.",
            hint = "The project's brief, branches, tags and benchmarks.")
    public Overview project(Tx tx, Caller caller, Nothing request) {
        boolean seesCode = caller.has(Scope.CODE_READ);
        RepoState state = RepoState.read(tx, caller.projectId());
        List<Refs.Stored> refs = seesCode ? Refs.latest(tx, state, REFS_SHOWN + 1) : List.of();
        URI base = URI.create(addresses.base());
        return new Overview(
                Projects.get(tx, caller.projectId()),
                caller.scopes(),
                seesCode ? state.mainBranch() : null,
                refs.stream()
                        .limit(REFS_SHOWN)
                        .map(ref -> new Tip(Refs.shortName(ref.name()), ref.target()))
                        .toList(),
                refs.size() > REFS_SHOWN ? true : null,
                benchmarkVersions.apply(tx, caller),
                List.of(new Domain(
                        base.getHost(),
                        addresses.ownCertificate()
                                ? "at_hub"
                                : base.getScheme().equals("https") ? "at_proxy" : "none")));
    }

    @Op(
            name = "keys_list",
            kind = QUERY,
            scope = Scope.KEYS_READ,
            tool = "keys_list",
            doc = "The project's keys: labels, scopes, dates and status, never a secret.",
            hint = "The project's keys, without secrets.")
    public Keys.Listed keys(Tx tx, Caller caller, Paging paging) {
        Page<Key> page = Key.page(tx, caller.projectId(), null, paging);
        return new Keys.Listed(page.items(), page.nextCursor());
    }
}
