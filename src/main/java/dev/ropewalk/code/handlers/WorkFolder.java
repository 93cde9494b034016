package dev.ropewalk.code.handlers;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.code.repo.Bounded;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.EntryType;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.core.Folders;
import dev.ropewalk.sandbox.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.AndTreeFilter;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** A folder with the files of one commit, and {@code executables/} from another. It goes on to the next by their difference. */
final class WorkFolder {
    private static final Set<PosixFilePermission> PROGRAM = PosixFilePermissions.fromString("rwxr-xr-x");
    private static final Set<PosixFilePermission> PLAIN = PosixFilePermissions.fromString("rw-r--r--");
    private static final int BYTES_OF_AN_ENTRY = 4_096;

    /** The two commits' trees. */
    record Trees(ObjectId files, ObjectId executables) {}

    /** Acts on the entry at which a walk stands, and returns the bytes that it wrote. */
    private interface Change {
        long make(TreeWalk walk, Path path) throws IOException;
    }

    private final Sandbox sandbox;
    private @Nullable Path folder;
    private @Nullable Trees held;
    private long written;

    WorkFolder(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** The folder, once it has those trees. No job may be running in it with others. */
    synchronized Path of(Revision revision, Trees wanted) throws IOException {
        // Each change is within a commit's limits, but their sum need not be.
        if (folder == null
                || !Files.isDirectory(folder)
                || (!wanted.equals(held) && written > CodeLimits.COMMIT_BYTES)) {
            delete();
            folder = sandbox.newFolder();
        }
        Path root = requireNonNull(folder);
        if (!wanted.equals(held)) {
            try {
                if (held != null) {
                    change(revision, root, held, wanted, (_, path) -> remove(path));
                }
                change(revision, root, wanted, held, (walk, path) -> write(revision, walk, path));
                held = wanted;
            } catch (IOException | RuntimeException e) {
                delete();
                throw e;
            }
        }
        return root;
    }

    synchronized void delete() {
        Path root = folder;
        folder = null;
        held = null;
        written = 0;
        if (root != null) {
            Folders.delete(root);
        }
    }

    /** Makes the change to each entry that {@code these} have, and {@code others} lack or have differently. */
    private void change(Revision revision, Path root, Trees these, @Nullable Trees others, Change change)
            throws IOException {
        long limit = written + CodeLimits.COMMIT_BYTES + (long) CodeLimits.ENTRIES * BYTES_OF_AN_ENTRY;
        for (boolean executables : List.of(false, true)) {
            Function<Trees, ObjectId> tree = executables ? Trees::executables : Trees::files;
            try (TreeWalk walk = new TreeWalk(revision.reader())) {
                walk.addTree(tree.apply(these));
                walk.addTree(
                        others == null
                                ? new EmptyTreeIterator()
                                : new CanonicalTreeParser(null, revision.reader(), tree.apply(others)));
                walk.setFilter(AndTreeFilter.create(TreeFilter.ANY_DIFF, new Bounded()));
                while (walk.next()) {
                    if (walk.getRawMode(0) == 0
                            || (walk.getDepth() == 0
                                    && walk.getNameString().equals(Handler.EXECUTABLES) != executables)) {
                        continue;
                    }
                    // By way of a URI, the name's own bytes reach the disk whatever the hub's locale.
                    Path path = Path.of(URI.create(root.toUri() + escape(walk.getRawPath())));
                    if (walk.isSubtree()
                            && walk.getRawMode(1) != 0
                            && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                        walk.enterSubtree();
                    } else if ((written += change.make(walk, path)) > limit) {
                        throw CodeLimits.commitTooLarge();
                    }
                }
            }
        }
    }

    private static long remove(Path path) {
        Folders.delete(path);
        return 0;
    }

    /** Every path is made anew, inside what is known to be a folder, so nothing is ever written through a link. */
    private static long write(Revision revision, TreeWalk walk, Path path) throws IOException {
        EntryType type = EntryType.of(walk.getRawMode(0));
        if (type == EntryType.SYMLINK) {
            try {
                Files.createSymbolicLink(path, Path.of(revision.linkTarget(walk.getObjectId(0))));
            } catch (InvalidPathException | FileSystemException _) {
                // No file system could hold this link, and the commit's other files are still of use.
            }
        } else if (type == EntryType.FILE) {
            ObjectLoader blob = revision.reader().open(walk.getObjectId(0));
            try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)) {
                blob.copyTo(out);
            }
            Files.setPosixFilePermissions(path, FileMode.EXECUTABLE_FILE.equals(walk.getRawMode(0)) ? PROGRAM : PLAIN);
            return BYTES_OF_AN_ENTRY + blob.getSize();
        } else {
            Files.setPosixFilePermissions(Files.createDirectory(path), PROGRAM);
            if (walk.isSubtree()) {
                walk.enterSubtree();
            }
        }
        return BYTES_OF_AN_ENTRY;
    }

    private static String escape(byte[] path) {
        return HexFormat.of().withPrefix("%").formatHex(path).replace("%2f", "/");
    }
}
