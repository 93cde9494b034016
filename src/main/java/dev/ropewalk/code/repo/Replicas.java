package dev.ropewalk.code.repo;

import dev.ropewalk.core.Io;
import dev.ropewalk.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** This node's copies of the repositories, made when first needed. */
public final class Replicas implements AutoCloseable {
    private final Path cache;
    private final Store store;
    private final Map<Long, Replica> open = new ConcurrentHashMap<>();
    private @Nullable FileChannel lock;
    private @Nullable Path directory;

    public Replicas(Path cache, Store store) {
        this.cache = cache;
        this.store = store;
    }

    /** The project's replica, with every object that the database had in that state. */
    public Replica of(RepoState state) {
        return Io.unchecked(() -> {
            Replica replica = open.get(state.project());
            if (replica == null || !replica.isOnDisk()) {
                replica = reopen(state.project());
            }
            replica.catchUp(state.generation());
            return replica;
        });
    }

    /** Merges the small packs of the repositories that this node has been using. */
    public void compact() {
        for (long project : open.keySet()) {
            RepoState state = store.read(tx -> RepoState.read(tx, project));
            Io.unchecked(() -> Compaction.run(store, of(state)));
        }
    }

    private synchronized Replica reopen(long project) throws IOException {
        Replica replica = open.get(project);
        if (replica == null || !replica.isOnDisk()) {
            if (replica != null) {
                replica.close();
            }
            replica = new Replica(project, directory().resolve(Long.toString(project)), store);
            open.put(project, replica);
        }
        return replica;
    }

    /** Nodes on PostgreSQL may share a data directory, so each takes the first cache that no other holds. */
    private Path directory() throws IOException {
        for (int node = 1; directory == null; node++) {
            Path candidate = Files.createDirectories(cache.resolve("node-" + node));
            FileChannel file =
                    FileChannel.open(candidate.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (tryLock(file)) {
                lock = file;
                directory = candidate;
            } else {
                file.close();
            }
        }
        return directory;
    }

    private static boolean tryLock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    @Override
    public synchronized void close() {
        open.values().forEach(Replica::close);
        open.clear();
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
