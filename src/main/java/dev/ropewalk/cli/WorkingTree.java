package dev.ropewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.client.Git;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What git knows of the user's files. None of this changes their index. */
public final class WorkingTree {
    private WorkingTree() {}

    /** The tree that committing every tracked file as it is now would give; nothing outside a checkout. */
    public static Optional<String> id() {
        Path here = Path.of("").toAbsolutePath();
        var git = Git.at(here);
        if (!isInCheckout(here)) {
            return Optional.empty();
        }
        Optional<Path> index = git.ask("rev-parse", "--path-format=absolute", "--git-path", "index")
                .map(Path::of);
        if (index.isEmpty()) {
            Terminal.note("Git cannot read this checkout, so the Run records no tree; `git status` says why.");
        }
        return index.filter(Files::exists)
                .map(file -> inScratch(scratch -> {
                    // Git trusts a file's time only if the index is newer, so the copy must not look fresh.
                    Path copy = Io.unchecked(
                            () -> Files.copy(file, scratch.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES));
                    Git aside = git.with(Map.of("GIT_INDEX_FILE", copy.toString()));
                    var _ = aside.run("add", "--update");
                    return aside.run("write-tree");
                }));
    }

    public static Optional<String> branch() {
        Path here = Path.of("").toAbsolutePath();
        return isInCheckout(here)
                ? Git.at(here).ask("symbolic-ref", "-q", "--short", "HEAD").map(Texts::firstLine)
                : Optional.empty();
    }

    public static boolean tracks(Path file) {
        Path real = Io.unchecked(file::toRealPath);
        Path folder = requireNonNull(real.getParent());
        var git = Git.at(folder).with(Map.of("GIT_LITERAL_PATHSPECS", "1"));
        return isInCheckout(folder)
                && !git.run("ls-files", "--", real.toString()).isEmpty();
    }

    /** A folder's files, less what its {@code .gitignore} names and what may hold a secret. */
    public static List<String> shareable(Path folder) {
        return asRepository(
                Git.at(folder.toAbsolutePath()),
                git -> FolderCommit.shareable(git).stream().map(Git::text).toList());
    }

    /** Treats a plain folder as the checkout of a temporary repository that lies elsewhere. */
    static <T> T asRepository(Git plain, Function<Git, T> work) {
        return inScratch(scratch -> {
            Git git = plain.with(Map.of(
                    "GIT_DIR",
                    scratch.toString(),
                    "GIT_WORK_TREE",
                    plain.folder().toString()));
            var _ = git.run("init", "-q");
            return work.apply(git);
        });
    }

    /** Does some work in a temporary folder. */
    public static <T> T inScratch(Function<Path, T> work) {
        Path scratch = Folders.temporary("push");
        try {
            return work.apply(scratch);
        } finally {
            Folders.delete(scratch);
        }
    }

    private static boolean isInCheckout(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .anyMatch(each -> Files.exists(each.resolve(".git")));
    }
}
