package dev.ropewalk.code.repo;

import dev.ropewalk.core.Folders;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Store;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryCache;
import org.eclipse.jgit.util.FS;

/** This node's copy of one project's objects. It holds the packs that the database holds, and no others. */
public final class Replica implements AutoCloseable {
    private final long project;
    private final Path directory;
    private final Path packs;
    private final Store store;
    private final Repository git;
    private final Lock changing = new ReentrantLock();
    private volatile long generation = -1;

    Replica(long project, Path directory, Store store) throws IOException {
        this.project = project;
        this.directory = directory;
        this.store = store;
        packs = directory.resolve("git/objects/pack");
        Folders.delete(directory.resolve("incoming"));
        // Opened through JGit's cache, so that each Incoming shares its pack indexes and does not load them again.
        File laidOut = GitSetup.layOut(directory.resolve("git"));
        git = RepositoryCache.open(RepositoryCache.FileKey.exact(laidOut, FS.DETECTED));
    }

    public long project() {
        return project;
    }

    public Repository git() {
        return git;
    }

    /** Where other caches of this project belong. */
    public Path directory() {
        return directory;
    }

    /** A place for new objects, which become part of the repository only once the database has them. */
    public Incoming incoming() throws IOException {
        Path parent = Files.createDirectories(directory.resolve("incoming"));
        return new Incoming(this, Files.createTempDirectory(parent, ""), new Blobs(store));
    }

    boolean isOnDisk() {
        return Files.isDirectory(packs);
    }

    void catchUp(long wanted) throws IOException {
        if (generation >= wanted) {
            return;
        }
        changing.lock();
        try {
            if (generation < wanted) {
                copyPacks();
                generation = wanted;
            }
        } finally {
            changing.unlock();
        }
    }

    private void copyPacks() throws IOException {
        Set<Path> wanted = new HashSet<>();
        for (StoredPack pack : store.read(tx -> StoredPack.all(tx, project))) {
            if (!has(pack)) {
                download(pack.packBlob(), packFile(pack));
                download(pack.indexBlob(), indexFile(pack));
            }
            wanted.addAll(List.of(packFile(pack), indexFile(pack)));
        }
        try (Stream<Path> files = Files.list(packs)) {
            for (Path file : files.filter(file -> !wanted.contains(file)).toList()) {
                Files.deleteIfExists(file);
            }
        }
    }

    private void download(String blob, Path file) throws IOException {
        Path partial = packs.resolve("partial");
        try (InputStream content = new Blobs(store).open(blob)) {
            Files.copy(content, partial, StandardCopyOption.REPLACE_EXISTING);
        }
        try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Takes a published pack's files from where they were received, which saves reading them back. */
    void adopt(StoredPack pack, Path from) throws IOException {
        changing.lock();
        try {
            if (!has(pack)) {
                for (Path file : List.of(packFile(pack), indexFile(pack))) {
                    Files.move(from.resolve(file.getFileName()), file, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        } finally {
            changing.unlock();
        }
    }

    private boolean has(StoredPack pack) {
        return Files.exists(indexFile(pack)) && Files.exists(packFile(pack));
    }

    private Path packFile(StoredPack pack) {
        return packs.resolve(pack.name() + ".pack");
    }

    Path indexFile(StoredPack pack) {
        return packs.resolve(pack.name() + ".idx");
    }

    @Override
    public void close() {
        git.close();
        RepositoryCache.close(git);
    }
}
