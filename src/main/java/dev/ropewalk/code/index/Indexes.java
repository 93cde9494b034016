package dev.ropewalk.code.index;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ropewalk.code.repo.Replica;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.util.IOUtils;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's listings and indexes. All are made from the replicas when first needed, and may be lost at any time. */
public final class Indexes implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Indexes.class);
    private static final int CACHE_BYTES = 96 << 20;

    private record Tree(Replica replica, ObjectId id) {}

    private record Bound(BlobIndex index, ObjectId tree) {}

    private record Open(Replica replica, BlobIndex index) {
        boolean serves(Replica other) {
            return replica.equals(other) && index.isOpen();
        }
    }

    private final Workers workers;
    private final Map<Long, Open> open = new ConcurrentHashMap<>();

    // The values are futures so that nobody waits for another commit's indexing while it holds a lock of the cache's.
    private final AsyncCache<Tree, Listing> listings = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .weigher((Tree _, Listing listing) -> listing.weight())
            .buildAsync();
    private final AsyncCache<Bound, Searchable> commits = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .weigher((Bound _, Searchable commit) -> commit.listing().weight())
            .buildAsync();

    private final Lister lister = new Lister();

    public Indexes(Workers workers) {
        this.workers = workers;
    }

    /** The files of a tree, read from {@code git}, which may also have objects that the replica has yet to get. */
    public Listing listing(Replica replica, Repository git, ObjectId tree) {
        return once(listings, new Tree(replica, tree.copy()), () -> {
            try (ObjectReader reader = git.newObjectReader()) {
                return lister.list(replica.project(), reader, tree);
            }
        });
    }

    /** The same files, all in the index. */
    public Searchable searchable(Replica replica, Repository git, ObjectId tree) {
        BlobIndex index = Io.unchecked(() -> indexOf(replica));
        return once(commits, new Bound(index, tree.copy()), () -> index.bind(listing(replica, git, tree), git));
    }

    private <K, V> V once(AsyncCache<K, V> cache, K key, Io.Work<V> work) {
        var mine = new CompletableFuture<V>();
        CompletableFuture<V> others = cache.asMap().putIfAbsent(key, mine);
        if (others != null) {
            try {
                return Io.await(others);
            } catch (CancellationException theyFailed) {
                return once(cache, key, work);
            }
        }
        try {
            V made = workers.alone(work);
            mine.complete(made);
            return made;
        } finally {
            // Another's failure may be its own, such as a push that was given up, so those who wait try for themselves.
            mine.cancel(false);
        }
    }

    private BlobIndex indexOf(Replica replica) throws IOException {
        Open current = open.get(replica.project());
        return current != null && current.serves(replica) ? current.index() : reopen(replica);
    }

    private synchronized BlobIndex reopen(Replica replica) throws IOException {
        Open current = open.get(replica.project());
        if (current != null && current.serves(replica)) {
            return current.index();
        } else if (current != null) {
            IOUtils.closeWhileHandlingException(current.index());
        }
        BlobIndex index;
        try {
            index = new BlobIndex(folder(replica), workers);
        } catch (IOException e) {
            LOG.warn("Rebuilding the damaged index in {}: {}", folder(replica), e.toString());
            Folders.delete(folder(replica));
            index = new BlobIndex(folder(replica), workers);
        }
        open.put(replica.project(), new Open(replica, index));
        return index;
    }

    private static Path folder(Replica replica) {
        return replica.directory().resolve("index");
    }

    /** Saves the indexes, and drops any that is mostly the past. */
    public void tend() {
        for (Open each : open.values()) {
            try {
                if (each.index().isBloated()) {
                    drop(each);
                } else {
                    each.index().save();
                }
            } catch (IOException e) {
                LOG.warn(
                        "Dropping the index in {}, which could not be saved: {}", folder(each.replica()), e.toString());
                drop(each);
            }
        }
    }

    private synchronized void drop(Open dropped) {
        if (open.remove(dropped.replica().project(), dropped)) {
            IOUtils.closeWhileHandlingException(dropped.index());
            Folders.delete(folder(dropped.replica()));
        }
    }

    @Override
    public void close() {
        tend();
        open.values().forEach(each -> IOUtils.closeWhileHandlingException(each.index()));
    }
}
