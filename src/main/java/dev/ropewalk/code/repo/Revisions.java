package dev.ropewalk.code.repo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.errors.AmbiguousObjectException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.jspecify.annotations.Nullable;

/** Turns what a caller names into a commit of the caller's project. */
public final class Revisions {
    private static final Pattern COMMIT = Pattern.compile("[0-9a-fA-F]{4,40}");
    private static final Pattern ANCESTOR = Pattern.compile("([^~^]*)((?:[~^]\\d{0,6}){0,20})");

    /** Put before a commit's id, however short, it keeps a branch of that name from posing as the commit. */
    public static final String ONLY_COMMIT = "commit:";

    private record Named(RepoState state, @Nullable String target) {}

    /** Work on an open commit. */
    @FunctionalInterface
    public interface Reading<T> {
        T apply(Revision revision) throws IOException;
    }

    private final Replicas replicas;

    public Revisions(Replicas replicas) {
        this.replicas = replicas;
    }

    public <T> T read(Steps steps, @Nullable String ref, Reading<T> reading) {
        try (Revision revision = open(steps, ref)) {
            return Io.unchecked(() -> reading.apply(revision));
        }
    }

    public Revision open(Steps steps, @Nullable String ref) {
        return find(steps, ref)
                .orElseThrow(() -> ref == null
                        ? new Problem(
                                404,
                                "not_found",
                                "This project has no code on a main branch yet.",
                                "Push it with `ropewalk push`.")
                        : Problem.notFound(
                                "branch, tag or commit",
                                ref,
                                "`project_get` lists the refs; `ropewalk push` sends a new one."));
    }

    /** The branch, tag or commit, perhaps with {@code ~1} or {@code ^} after it; the main branch for null. */
    public Optional<Revision> find(Steps steps, @Nullable String ref) {
        Matcher parts = ANCESTOR.matcher(requireNonNullElse(ref, "HEAD"));
        if (!parts.matches()) {
            return Optional.empty();
        }
        // No ref has a colon in its name.
        Named named = steps.read((tx, caller) -> lookUp(tx, caller.projectId(), parts.group(1)));
        String name = parts.group(1).replaceFirst("^" + ONLY_COMMIT, "");
        String start = named.target() == null && COMMIT.matcher(name).matches() ? name : named.target();
        if (start == null) {
            return Optional.empty();
        }
        Replica replica = replicas.of(named.state());
        ObjectReader reader = replica.git().newObjectReader();
        try (RevWalk walk = new RevWalk(reader)) {
            String expression = start + parts.group(2);
            ObjectId id = ObjectId.isId(expression)
                    ? ObjectId.fromString(expression)
                    : replica.git().resolve(expression);
            if (id != null) {
                return Optional.of(new Revision(named.state(), replica, reader, walk.parseCommit(id)));
            }
        } catch (AmbiguousObjectException e) {
            throw Problem.invalid(
                    "More than one object begins with " + Texts.quote(name) + ".", "Give more of the commit's id.");
        } catch (MissingObjectException | IncorrectObjectTypeException | RevisionSyntaxException _) {
            // It names no commit.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reader.close();
        return Optional.empty();
    }

    /** Each of those commits that the hub has, with its merge base with the main branch: itself, if that contains it. */
    public Map<String, String> mergeBases(Steps steps, Set<String> commits) {
        return read(steps, null, main -> {
            Map<String, String> bases = new HashMap<>();
            for (String commit : commits) {
                find(steps, ONLY_COMMIT + commit).ifPresent(found -> {
                    try (found) {
                        bases.put(
                                commit,
                                Io.unchecked(() -> Optional.ofNullable(found.mergeBase(main.commit())))
                                        .map(RevCommit::name)
                                        .orElse(""));
                    }
                });
            }
            return bases;
        });
    }

    private static Named lookUp(Tx tx, long project, String name) {
        RepoState state = RepoState.read(tx, project);
        String sought = name.equals("HEAD") ? state.main() : name;
        // A whole commit id is never a name, or a branch could pose as a reviewed commit.
        boolean isName = sought != null && !ObjectId.isId(sought);
        return new Named(
                state, isName ? Refs.lookUp(tx, project, requireNonNull(sought)).orElse(null) : null);
    }
}
