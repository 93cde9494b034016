package dev.ropewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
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
        var git = new Git(here, Map.of());
        return !isInCheckout(here)
                ? Optional.empty()
                : git.ask("rev-parse", "--path-format=absolute", "--git-path", "index")
                        .map(index -> inScratch(scratch -> {
                            Path copy = scratch.resolve("index");
                            if (Files.exists(Path.of(Git.text(index)))) {
                                // Git trusts a file's time only if the index is newer, so the copy must not look fresh.
                                Io.unchecked(() ->
                                        Files.copy(Path.of(Git.text(index)), copy, StandardCopyOption.COPY_ATTRIBUTES));
                            }
                            Git aside = git.with("GIT_INDEX_FILE", copy.toString());
                            var _ = aside.ask("add", "--update");
                            return aside.run("write-tree");
                        }));
    }

    public static boolean tracks(Path file) {
        Path real = Io.unchecked(file::toRealPath);
        Path folder = requireNonNull(real.getParent());
        return isInCheckout(folder)
                && new Git(folder, Map.of("GIT_LITERAL_PATHSPECS", "1"))
                        .ask("ls-files", "--error-unmatch", "--", real.toString())
                        .isPresent();
    }

    /** A folder's files, less what its {@code .gitignore} names and what may hold a secret. */
    public static List<String> shareable(Path folder) {
        return inScratch(scratch -> {
            var _ = new Git(scratch, Map.of()).run("init", "--quiet", "--bare");
            Path absolute = folder.toAbsolutePath();
            var git = new Git(absolute, Map.of("GIT_DIR", scratch.toString(), "GIT_WORK_TREE", absolute.toString()));
            return FolderCommit.shareable(git).stream().map(Git::text).toList();
        });
    }

    /** Does some work in a temporary folder. */
    public static <T> T inScratch(Function<Path, T> work) {
        Path scratch = Io.unchecked(() -> Files.createTempDirectory("ropewalk"));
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
