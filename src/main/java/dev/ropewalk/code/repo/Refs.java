package dev.ropewalk.code.repo;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Repository;

/** Branches, tags and other refs. They live only in the database, where one transaction moves them. */
public final class Refs {
    public static final String HEADS = "refs/heads/";

    private static final String SELECT = "select name, target, mirrored, updated_at from git_refs where project_id = ?";
    private static final Row.Mapper<Stored> STORED =
            row -> new Stored(row.text("name"), row.text("target"), row.flag("mirrored"), row.time("updated_at"));

    /** A ref by its full name. */
    public record Stored(String name, String target, boolean mirrored, Instant updatedAt) {}

    private Refs() {}

    public static List<Stored> all(Tx tx, long project) {
        return tx.list(SELECT + " order by name", STORED, project);
    }

    /** The refs under a prefix that ends in a slash, after the name {@code after}. */
    public static List<Stored> under(Tx tx, long project, String prefix, String after, int limit) {
        String end = prefix.substring(0, prefix.length() - 1) + (char) ('/' + 1);
        return tx.list(
                SELECT + " and name > ? and name > ? and name < ? order by name limit ?",
                STORED,
                project,
                prefix,
                after,
                end,
                limit);
    }

    /** The main branch, then the branches and tags that moved last. */
    public static List<Stored> latest(Tx tx, RepoState state, int limit) {
        return tx.list(
                SELECT
                        + " and (name like 'refs/heads/%' or name like 'refs/tags/%') order by name = ? desc, updated_at desc, name limit ?",
                STORED,
                state.project(),
                requireNonNullElse(state.main(), ""),
                limit);
    }

    /** A project's main branch, and the {@link RepoState#generation} that it was read in. */
    public record Main(long project, String commit, long generation) {}

    public static List<Main> mains(Tx tx) {
        return tx.list(
                "select r.project_id, r.generation, g.target from repositories r join git_refs g on g.project_id = r.project_id and g.name = r.main_branch",
                row -> new Main(row.number("project_id"), row.text("target"), row.number("generation")));
    }

    public static Optional<String> target(Tx tx, long project, String name) {
        return tx.one(SELECT + " and name = ?", STORED, project, name).map(Stored::target);
    }

    /** What a short name stands for. A branch comes first, so that no tag can pose as the main branch. */
    static Optional<String> lookUp(Tx tx, long project, String name) {
        return (name.startsWith("refs/") ? Stream.of("") : Stream.of(HEADS, "refs/tags/", "refs/"))
                .flatMap(prefix -> target(tx, project, prefix + name).stream())
                .findFirst();
    }

    /** Whether git could not hold this ref beside the others, as with {@code fix} and {@code fix/login}. */
    public static boolean clashes(Tx tx, long project, String name) {
        for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
            if (target(tx, project, name.substring(0, slash)).isPresent()) {
                return true;
            }
        }
        return !under(tx, project, name + "/", "", 1).isEmpty();
    }

    public static void set(Tx tx, long project, String name, String target, boolean mirrored) {
        tx.update("""
                insert into git_refs (project_id, name, target, mirrored, updated_at) values (?, ?, ?, ?, ?)
                on conflict (project_id, name) do update
                set target = excluded.target, mirrored = excluded.mirrored, updated_at = excluded.updated_at""", project, name, target, mirrored, tx.now());
    }

    public static void delete(Tx tx, long project, String name) {
        tx.update("delete from git_refs where project_id = ? and name = ?", project, name);
    }

    /** The full name of a branch. */
    public static String branch(String name) {
        String ref = name.startsWith(HEADS) ? name : HEADS + name;
        if (!Repository.isValidRefName(ref)) {
            throw Problem.invalid(
                    "A branch cannot be named " + Texts.quote(name) + ".", "Choose a name such as fix-login.");
        }
        return ref;
    }

    public static String shortName(String name) {
        return name.replaceFirst("^refs/(heads|tags)/", "");
    }
}
