package dev.ropewalk.code.handlers;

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
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** Copies of commits on disk, for handlers to run in. The latest few are kept. */
final class Checkouts {
    private static final int KEPT = 4;
    private static final Set<PosixFilePermission> PROGRAM = PosixFilePermissions.fromString("rwxr-xr-x");
    private static final Set<PosixFilePermission> PLAIN = PosixFilePermissions.fromString("rw-r--r--");

    private final Sandbox sandbox;
    private final Map<String, Checkout> byTree = new LinkedHashMap<>(16, 0.75f, true);

    private static final class Checkout {
        int users;

        @Nullable
        Path folder;
    }

    Checkouts(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** The files of {@code revision}, but for the folder {@code executables/}, which is that of the other. */
    <T> T with(Revision revision, Revision executables, Function<Path, T> work) throws IOException {
        Checkout checkout;
        synchronized (this) {
            checkout = byTree.computeIfAbsent(
                    revision.state().project()
                            + revision.commit().getTree().name()
                            + executables.commit().getTree().name(),
                    _ -> new Checkout());
            checkout.users++;
        }
        try {
            Path folder;
            synchronized (checkout) {
                if (checkout.folder == null || !Files.isDirectory(checkout.folder)) {
                    checkout.folder = create(revision, executables);
                }
                folder = checkout.folder;
            }
            return work.apply(folder);
        } finally {
            release(checkout).forEach(Folders::delete);
        }
    }

    /** Returns the folders that are no longer kept. */
    private synchronized List<Path> release(Checkout used) {
        used.users--;
        List<Path> dropped = new ArrayList<>();
        for (Iterator<Checkout> oldest = byTree.values().iterator(); byTree.size() > KEPT && oldest.hasNext(); ) {
            Checkout checkout = oldest.next();
            if (checkout.users == 0) {
                oldest.remove();
                Optional.ofNullable(checkout.folder).ifPresent(dropped::add);
            }
        }
        return dropped;
    }

    private Path create(Revision revision, Revision executables) throws IOException {
        Path root = sandbox.newFolder();
        try {
            copy(revision, root, false);
            copy(executables, root, true);
            return root;
        } catch (IOException | RuntimeException e) {
            Folders.delete(root);
            throw e;
        }
    }

    /** Writes either the folder {@code executables/} or all the rest. */
    private static void copy(Revision revision, Path root, boolean executables) throws IOException {
        try (TreeWalk walk = new TreeWalk(revision.reader())) {
            walk.addTree(revision.commit().getTree());
            walk.setFilter(new Bounded());
            long bytes = 0;
            while (walk.next()) {
                if (walk.getDepth() > 0 || walk.getNameString().equals(Handler.EXECUTABLES) == executables) {
                    // By way of a URI, the name's own bytes reach the disk whatever the hub's locale.
                    bytes += write(revision, walk, Path.of(URI.create(root.toUri() + escape(walk.getRawPath()))));
                }
                if (bytes > CodeLimits.COMMIT_BYTES) {
                    throw CodeLimits.commitTooLarge();
                }
            }
        }
    }

    /** Every path is made anew, inside a folder that was just made, so nothing is ever written through a link. */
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
            return blob.getSize();
        } else {
            Files.setPosixFilePermissions(Files.createDirectory(path), PROGRAM);
            if (walk.isSubtree()) {
                walk.enterSubtree();
            }
        }
        return 0;
    }

    private static String escape(byte[] path) {
        return HexFormat.of().withPrefix("%").formatHex(path).replace("%2f", "/");
    }
}
