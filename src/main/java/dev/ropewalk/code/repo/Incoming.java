package dev.ropewalk.code.repo;

import dev.ropewalk.core.Folders;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Tx;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.lib.ObjectChecker;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;

/** New objects, held apart from a replica whose objects they can see. If they are refused, no trace is left. */
public final class Incoming implements AutoCloseable {
    private final Replica replica;
    private final Path directory;
    private final Path packs;
    private final Blobs blobs;
    private final Repository git;

    Incoming(Replica replica, Path directory, Blobs blobs) throws IOException {
        this.replica = replica;
        this.directory = directory;
        this.blobs = blobs;
        packs = directory.resolve("objects/pack");
        git = new Limited(new FileRepositoryBuilder()
                .setGitDir(GitSetup.layOut(directory))
                .addAlternateObjectDirectory(new File(replica.git().getDirectory(), "objects")));
    }

    /** Refuses trees that would write outside a checkout, and lets pass the harmless flaws of old histories. */
    public static ObjectChecker checker() {
        return new ObjectChecker().setAllowInvalidPersonIdent(true).setAllowLeadingZeroFileMode(true);
    }

    public Repository git() {
        return git;
    }

    public ObjectInserter newInserter() {
        return ((ObjectDirectory) git.getObjectDatabase()).newPackInserter();
    }

    Path packs() {
        return packs;
    }

    /**
     * Stores the new packs, and then calls {@code commit}. That runs one write, in which it passes its transaction to the
     * consumer and moves the refs: so a ref and its objects appear together or not at all.
     */
    public <T> T publishWith(Function<Consumer<Tx>, T> commit) throws IOException {
        List<StoredPack> staged = stage();
        T result = commit.apply(tx -> staged.forEach(pack -> pack.publish(tx, replica.project())));
        for (StoredPack pack : staged) {
            replica.adopt(pack, packs);
        }
        return result;
    }

    private List<StoredPack> stage() throws IOException {
        List<StoredPack> staged = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(packs, "pack-*.pack")) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName()).replace(".pack", "");
                try (InputStream pack = Files.newInputStream(file);
                        InputStream index = Files.newInputStream(packs.resolve(name + ".idx"))) {
                    staged.add(new StoredPack(name, Files.size(file), blobs.stage(pack), blobs.stage(index)));
                }
            }
        }
        return staged;
    }

    @Override
    public void close() {
        git.close();
        Folders.delete(directory);
    }
}
