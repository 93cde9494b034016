package dev.ropewalk.code;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.code.intake.Mirror;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Refs;
import dev.ropewalk.code.repo.RepoState;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A repository's refs and settings. */
public final class RepositorySettings {
    /** Which refs. */
    public enum Kind {
        BRANCHES,
        TAGS,
        ALL
    }

    /** The arguments of {@code refs.list}. */
    public record ListRefs(
            @Arg("Branches unless given.") @Nullable Kind kind,

            @Arg(value = Page.LIMIT_DOC, min = 1, max = Limits.LARGEST_PAGE) @Nullable
            Integer limit,

            @Arg(value = Page.CURSOR_DOC, max = CodeLimits.REF) @Nullable
            String cursor) {}

    /** A ref; {@code name} is what readers take. */
    public record Named(
            String name,
            String ref,
            @Arg("For an annotated tag, the tag object.") String commit,
            Instant updatedAt) {
        static Named of(Refs.Stored ref) {
            return new Named(Refs.shortName(ref.name()), ref.name(), ref.target(), ref.updatedAt());
        }
    }

    /** Refs by name. */
    public record Listed(
            @Nullable String mainBranch,
            List<Named> refs,
            @Nullable String nextCursor) {}

    /** The arguments of {@code repository.update}. */
    public record Update(
            @Arg("An existing branch to be the main one.") @Nullable
            String mainBranch,

            @Arg("Whether handlers may use the hub machine's network, its loopback and private addresses included.")
            @Nullable
            Boolean handlerNetwork) {}

    /** A repository's settings. */
    public record Settings(
            String gitUrl,
            @Nullable String mainBranch,
            boolean handlerNetwork,
            @Nullable Mirror mirror) {}

    private final Addresses addresses;

    RepositorySettings(Addresses addresses) {
        this.addresses = addresses;
    }

    @Op(name = "refs.list", kind = QUERY, scope = Scope.CODE_READ, doc = "Lists branches, tags or all refs, by name.")
    public Listed list(Tx tx, Caller caller, ListRefs request) {
        String prefix = switch (requireNonNullElse(request.kind(), Kind.BRANCHES)) {
            case BRANCHES -> Refs.HEADS;
            case TAGS -> "refs/tags/";
            case ALL -> "refs/";
        };
        List<Refs.Stored> refs = Refs.under(
                tx, caller.projectId(), prefix, requireNonNullElse(request.cursor(), ""), Page.fetch(request.limit()));
        Page<Named> page = Page.of(refs.stream().map(Named::of).toList(), request.limit(), Named::ref);
        return new Listed(RepoState.read(tx, caller.projectId()).mainBranch(), page.items(), page.nextCursor());
    }

    @Op(
            name = "repository.get",
            kind = QUERY,
            scope = {Scope.CODE_READ, Scope.CODE_WRITE, Scope.ADMIN},
            doc = "The repository's address, main branch, mirror, and whether its handlers have the network.")
    public Settings get(Tx tx, Caller caller, Nothing request) {
        RepoState state = RepoState.read(tx, caller.projectId());
        return new Settings(
                addresses.api() + "/projects/" + caller.projectKey() + "/git",
                state.mainBranch(),
                state.handlerNetwork(),
                Mirror.of(tx, caller.projectId()).orElse(null));
    }

    @Op(
            name = "repository.update",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Chooses the main branch, or grants handlers the network.")
    public Settings update(Tx tx, Caller caller, Update request) {
        String main = request.mainBranch();
        if (main != null) {
            if (Refs.target(tx, caller.projectId(), Refs.branch(main)).isEmpty()) {
                throw Problem.notFound("branch", main, "Push it first; `refs.list` shows the branches.");
            }
            RepoState.setMain(tx, caller.projectId(), Refs.branch(main));
        }
        if (request.handlerNetwork() != null) {
            RepoState.setHandlerNetwork(tx, caller.projectId(), request.handlerNetwork());
        }
        return get(tx, caller, new Nothing());
    }
}
