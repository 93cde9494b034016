package dev.ropewalk.server;

import dev.ropewalk.access.Owner;
import dev.ropewalk.code.repo.RepoState;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Copies;
import dev.ropewalk.store.Placement;
import dev.ropewalk.store.Store;
import dev.ropewalk.work.Restoring;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.stream.Stream;

/** Backing a hub up, restoring it, and moving it to PostgreSQL. */
public final class Backups {
    private Backups() {}

    /** Writes one consistent copy while the hub serves. The file appears whole or not at all. */
    public static void backup(Path data, Path out) {
        Path database = existing(data);
        if (Files.exists(out)) {
            throw Problem.invalid(
                    out + " already exists.", "Give a new name, so that a good backup is never replaced by a bad one.");
        }
        try {
            Path draft = Files.createTempFile(out.toAbsolutePath().getParent(), ".backup", ".tmp");
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                Copies.snapshot(database, draft);
                file.force(true);
                Files.move(draft, out);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Problem.invalid(
                    "Cannot write " + out + " (" + e.getClass().getSimpleName().replace("Exception", "") + ").",
                    "Give --out a file in a folder that exists and has room.");
        }
    }

    /** Fills an empty data directory from a backup. The database appears there only once it is fit to serve. */
    public static void restore(Path data, Path backup) {
        if (Files.exists(data.resolve(Copies.FILE))) {
            throw Problem.invalid(
                    data + " already holds a hub.", "Restore into an empty folder, or move that one aside first.");
        }
        if (!Files.isRegularFile(backup)) {
            throw Problem.invalid("There is no file " + backup + ".", "Give one that `ropewalk backup` wrote.");
        }
        try {
            requireEmpty(data);
            DataDirectory directory = DataDirectory.prepare(data);
            Path staging = Files.createTempDirectory(data, "restoring");
            try {
                Copies.snapshot(backup, staging.resolve(Copies.FILE));
                try (Store store = Store.open(staging, null, null)) {
                    finish(store, directory);
                }
                Files.move(staging.resolve(Copies.FILE), data.resolve(Copies.FILE));
            } finally {
                Folders.delete(staging);
            }
        } catch (IOException e) {
            throw Problem.invalid(
                    "Cannot restore into " + data + ": " + e, "Give a folder that you own and that has room.");
        }
    }

    /** SQLite would play an earlier hub's log over the backup. A disk's root always has lost+found. */
    private static void requireEmpty(Path data) throws IOException {
        try (Stream<Path> entries = Files.list(Files.createDirectories(data))) {
            Optional<Path> found =
                    entries.filter(entry -> !entry.endsWith("lost+found")).findAny();
            if (found.isPresent()) {
                throw Problem.invalid(
                        data + " is not empty: it has " + found.get().getFileName() + ".",
                        "Restore into a new folder, or move that whole one aside first.");
            }
        }
    }

    /** The last step of a restore that PostgreSQL's own tools made. */
    public static void finish(Path data, String databaseUrl) {
        Placement.requireNoNodes(databaseUrl);
        try (Store store = Store.open(data, databaseUrl, null)) {
            finish(store, DataDirectory.prepare(data));
        }
    }

    /** Copies a stopped SQLite hub into an empty PostgreSQL database, and returns the number of rows. */
    public static long migrate(Path data, String databaseUrl) {
        existing(data);
        try (Store from = Store.open(data, null, null);
                Store to = Store.open(data, databaseUrl, null)) {
            return Copies.move(from, to, Restoring::indexAll);
        }
    }

    private static void finish(Store store, DataDirectory directory) {
        store.write(Store.HUB, tx -> {
            tx.update("insert into restores (at) values (?)", tx.now());
            tx.numbers("select id as n from projects").forEach(project -> Restoring.finish(tx, project));
            RepoState.outdateReplicas(tx);
            Placement.forget(tx);
            // A backup holds only the hash of the owner's key, and the new place has no copy of the key.
            directory.keepOwnerKey(Owner.afterRestore(tx));
            return true;
        });
    }

    private static Path existing(Path data) {
        new DataDirectory(data).requireSameKind(null);
        Path database = data.resolve(Copies.FILE);
        if (!Files.isReadable(database)) {
            throw Problem.invalid(
                    "There is no SQLite hub in " + data + ", or you may not read it.",
                    "Give its folder as --data, as the hub's user.");
        }
        return database;
    }
}
