package dev.ropewalk.runner.git;

import dev.ropewalk.client.Failures;
import dev.ropewalk.client.Git;
import dev.ropewalk.core.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checkout that the runner was given. Its own files and its current branch are never touched. */
public final class Repository {
    /** The runner's git runs none of the repository's hooks, which an agent could have written. */
    private static final List<String> SETTINGS = List.of(
            "core.hooksPath=/dev/null",
            "core.fsmonitor=false",
            "commit.gpgSign=false",
            "gc.auto=0",
            "maintenance.auto=false");

    final Git git;
    private final Path gitFolder;
    private final String base;
    private final Map<String, String> author;

    /** Work starts from the branch {@code base}, or else from the one that is checked out. */
    public Repository(Path folder, @Nullable String base, Map<String, String> environment) {
        Git plain = new Git(folder, environment, SETTINGS);
        if (!Files.isDirectory(folder) || !plain.succeeds("rev-parse", "--git-dir")) {
            throw Failures.misconfigured(folder + " is not a git checkout.", "Name one with --repo.");
        }
        gitFolder = Path.of(plain.run("rev-parse", "--path-format=absolute", "--git-common-dir"));
        author = plain.standIn("runner");
        git = plain.with(author);
        this.base = base != null ? base : git.run("branch", "--show-current");
        if (git.commit("refs/heads/" + this.base).isEmpty()) {
            throw Failures.misconfigured(
                    this.base.isEmpty()
                            ? "The checkout is on no branch."
                            : "The checkout has no commit on " + Texts.quote(this.base) + ".",
                    "Commit something, or name a branch as `base` in the runner's file.");
        }
    }

    /** Where all its worktrees keep their commits. */
    public Path gitFolder() {
        return gitFolder;
    }

    /** The variables that let an agent commit where git has not been told who the user is. */
    public Map<String, String> author() {
        return author;
    }

    public String baseBranch() {
        return base;
    }

    public String baseRef() {
        return "refs/heads/" + base;
    }

    public Optional<String> commit(String name) {
        return git.commit(name);
    }

    public boolean contains(String descendant, String commit) {
        return git.succeeds("merge-base", "--is-ancestor", commit, descendant);
    }
}
