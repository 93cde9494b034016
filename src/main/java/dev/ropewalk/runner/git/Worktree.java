package dev.ropewalk.runner.git;

import dev.ropewalk.client.Git;
import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** One of the runner's worktrees. */
public final class Worktree {
    private static final String SET_UP = "ropewalk-set-up";

    private final Git git;
    private final Path gitFolder;

    Worktree(Git git) {
        this.git = git;
        gitFolder = folder().resolve(TextFiles.read(folder().resolve(".git"))
                .replaceFirst("^gitdir: ", "")
                .strip());
    }

    public Path folder() {
        return git.folder();
    }

    /** Where git keeps its index. */
    public Path gitFolder() {
        return gitFolder;
    }

    public String head() {
        return git.commit("HEAD").orElseThrow();
    }

    public boolean isSetUp() {
        return Files.exists(gitFolder.resolve(SET_UP));
    }

    public void markSetUp() {
        Io.unchecked(() -> Files.writeString(gitFolder.resolve(SET_UP), ""));
    }

    public boolean contains(String commit) {
        return git.succeeds("merge-base", "--is-ancestor", commit, "HEAD");
    }

    /** Whether it has no unsaved work, and no merge or rebase under way. */
    public boolean isClean() {
        return Stream.of("MERGE_HEAD", "rebase-merge", "rebase-apply")
                        .noneMatch(name -> Files.exists(gitFolder.resolve(name)))
                && git.run("status", "--porcelain", "--untracked-files=normal").isEmpty();
    }

    /** Merges into a clean worktree. After a conflict it is as it was, and git's account of that is returned. */
    public Optional<String> merge(String commit, String message) {
        Git.Result result = git.attempt("merge", "--ff", "--no-stat", "-m", message, commit);
        if (result.ok()) {
            return Optional.empty();
        }
        var _ = git.succeeds("merge", "--abort");
        return Optional.of(result.account());
    }

    boolean isSavedAs(String commit) {
        return head().equals(commit) && isClean();
    }

    /** A git that was killed leaves its locks, and none of the task's processes is alive to hold one. */
    void unlock(Path branchLock) {
        TextFiles.delete(branchLock);
        Folders.entries(gitFolder).stream()
                .filter(file -> file.toString().endsWith(".lock"))
                .forEach(TextFiles::delete);
    }
}
