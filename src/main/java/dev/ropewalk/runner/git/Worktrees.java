package dev.ropewalk.runner.git;

import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Io;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes and removes the runner's worktrees. */
public final class Worktrees {
    private final Repository repository;
    private final Path kept;
    private final Path scratch;

    /** Clears away the checkouts that a runner which was killed was verifying in. */
    public Worktrees(Repository repository, Path home) {
        this.repository = repository;
        kept = Io.unchecked(() -> Files.createDirectories(home.resolve("worktrees")));
        scratch = Io.unchecked(() -> Files.createDirectories(home.resolve("checks")));
        Folders.entries(scratch).forEach(this::discard);
    }

    /** The task's own, as its last attempt left it, or else a new one. */
    public synchronized Worktree forTask(String task, String branch) {
        Path folder = kept.resolve(task);
        if (Files.exists(folder.resolve(".git"))) {
            Worktree worktree = at(folder);
            worktree.unlock(repository.gitFolder().resolve("refs/heads/" + branch + ".lock"));
            return worktree;
        }
        // Forcing lets git replace its note of a worktree whose folder somebody has deleted.
        if (!repository.git.succeeds(
                "worktree", "add", "-q", "-f", "--no-track", "-b", branch, folder.toString(), repository.baseRef())) {
            repository.git.run("worktree", "add", "-q", "-f", folder.toString(), branch);
        }
        return at(folder);
    }

    /** A checkout on no branch, for an agent that is only to read. */
    public Worktree forReading(String attempt, String commit) {
        return detached(kept.resolve(attempt), commit);
    }

    /** A clean checkout in which no agent works. */
    public Worktree forChecking(String commit) {
        return detached(scratch.resolve(Ids.next("check")), commit);
    }

    /** Removes an agent's worktree if it is at that commit and has no unsaved work. */
    public synchronized void removeIfSaved(String name, String commit) {
        Path folder = kept.resolve(name);
        if (Files.exists(folder.resolve(".git")) && at(folder).isSavedAs(commit)) {
            var _ = repository.git.succeeds("worktree", "remove", folder.toString());
        }
    }

    /** Whether a task's worktree has unsaved work while its head has no commit of that task's own. */
    public synchronized boolean hasOnlyUnsavedWork(String name, String branch, String head) {
        Path folder = kept.resolve(name);
        return Files.exists(folder.resolve(".git"))
                && !at(folder).isClean()
                && repository
                        .git
                        .run(
                                "rev-list",
                                "--no-merges",
                                "-n1",
                                head,
                                "--not",
                                repository.baseRef(),
                                "--exclude=" + branch,
                                "--branches=ropewalk/T-*")
                        .isEmpty();
    }

    /** Removes one from {@link #forChecking}, whatever a build left in it. */
    public synchronized void discard(Path folder) {
        if (!repository.git.succeeds("worktree", "remove", "-ff", folder.toString())) {
            Folders.delete(folder);
        }
    }

    /** One at a time, since git can trip over another worktree that is half made. */
    private synchronized Worktree detached(Path folder, String commit) {
        repository.git.run("worktree", "add", "-q", "--detach", folder.toString(), commit);
        return at(folder);
    }

    private Worktree at(Path folder) {
        return new Worktree(repository.git.in(folder));
    }
}
