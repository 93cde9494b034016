package dev.ropewalk.code.index;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.re2j.Needle;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.FileText;
import dev.ropewalk.core.Io;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/** One project's blobs, whatever branches and paths they have: the text of each, and soon after that its trigrams. */
final class BlobIndex implements Closeable {
    private static final long TOLERATED_BYTES = 1L << 30;

    /** A search reads this much new text sooner than Lucene writes a segment, so its trigrams wait for {@link #save}. */
    private static final int WAITING_BYTES = 1 << 20;

    /** The blobs of a stretch's files, and their length together. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Bound(Blob[] blobs, long bytes) {}

    private final Map<ObjectId, Blob> blobs = new ConcurrentHashMap<>();
    private final Cache<Stretch, Bound> bound = Caffeine.newBuilder().weakKeys().build();
    private final Queue<Blob> waiting = new ConcurrentLinkedQueue<>();
    private final Lock adding = new ReentrantLock();
    private final AtomicLong largestCommit = new AtomicLong();
    private final Workers workers;
    private final TrigramIndex trigrams;
    private final ContentFile content;
    private long indexedBytes;
    private volatile MemorySegment mapped;

    BlobIndex(Path directory, Workers workers) throws IOException {
        this.workers = workers;
        trigrams = new TrigramIndex(directory);
        try {
            trigrams.publish(blob -> blobs.put(blob.id, blob));
            indexedBytes = blobs.values().stream()
                    .mapToLong(blob -> blob.length() == 0 ? 0 : blob.offset + blob.length())
                    .max()
                    .orElse(0);
            content = new ContentFile(directory.resolve("content"), indexedBytes);
            mapped = content.map();
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(trigrams);
            throw e;
        }
    }

    /** The blob of each file, after adding those that are new. */
    Searchable bind(Listing listing, Repository git) throws IOException {
        Set<ObjectId> missing = new LinkedHashSet<>();
        for (Stretch stretch : listing.stretches()) {
            if (bound.getIfPresent(stretch) == null) {
                ids(stretch).filter(id -> !blobs.containsKey(id)).forEach(missing::add);
            }
        }
        if (!missing.isEmpty()) {
            add(missing, git);
        }
        List<Blob[]> all = new ArrayList<>(listing.stretches().size());
        long bytes = 0;
        for (Stretch stretch : listing.stretches()) {
            Bound files = bound.get(stretch, this::bind);
            all.add(files.blobs());
            bytes += files.bytes();
        }
        largestCommit.accumulateAndGet(bytes, Math::max);
        return new Searchable(listing, all, this);
    }

    private Bound bind(Stretch stretch) {
        Blob[] files = ids(stretch).map(id -> requireNonNull(blobs.get(id))).toArray(Blob[]::new);
        return new Bound(files, Arrays.stream(files).mapToLong(Blob::length).sum());
    }

    private static Stream<ObjectId> ids(Stretch stretch) {
        return IntStream.range(0, stretch.size()).mapToObj(stretch::id);
    }

    private void add(Set<ObjectId> wanted, Repository git) throws IOException {
        adding.lock();
        try {
            Queue<ObjectId> queue = new ConcurrentLinkedQueue<>(wanted);
            queue.removeIf(blobs::containsKey);
            long limit = content.size() + CodeLimits.COMMIT_BYTES;
            Queue<Blob> copied = new ConcurrentLinkedQueue<>();
            try {
                workers.run(queue.size() / 64, () -> Io.unchecked(() -> copy(queue, git, limit, copied)));
            } finally {
                // In this order, a search that knows of a blob also has its text.
                mapped = content.map();
                copied.forEach(blob -> blobs.put(blob.id, blob));
                waiting.addAll(copied);
            }
            if (content.size() - indexedBytes > WAITING_BYTES) {
                workers.run(waiting.size() / 64, () -> Io.unchecked(this::indexWaiting));
                publish();
            }
        } finally {
            adding.unlock();
        }
    }

    private boolean copy(Queue<ObjectId> queue, Repository git, long limit, Queue<Blob> copied) throws IOException {
        try (ObjectReader reader = git.newObjectReader()) {
            for (ObjectId next; (next = queue.poll()) != null; ) {
                if (content.size() > limit) {
                    throw CodeLimits.commitTooLarge();
                }
                ObjectId id = next;
                copied.add(workers.loading(reader.getObjectSize(id, ObjectReader.OBJ_ANY), () -> {
                    byte[] text = FileText.utf8(FileText.load(reader, id));
                    return new Blob(id, content.append(text), text);
                }));
            }
        }
        return true;
    }

    private boolean indexWaiting() throws IOException {
        Trigrams buffer = new Trigrams();
        for (Blob next; (next = waiting.poll()) != null; ) {
            Blob blob = next;
            workers.loading(blob.length(), () -> trigrams.add(blob, text(blob).toArray(ValueLayout.JAVA_BYTE), buffer));
        }
        return trigrams.flush();
    }

    private void publish() throws IOException {
        trigrams.publish(indexed -> requireNonNull(blobs.get(indexed.id)).doc = indexed.doc);
        indexedBytes = content.size();
    }

    MemorySegment text(Blob blob) {
        return mapped.asSlice(blob.length() == 0 ? 0 : blob.offset, blob.length());
    }

    Candidates candidates(Needle needle) throws IOException {
        return trigrams.candidates(needle);
    }

    boolean isOpen() {
        return trigrams.isOpen();
    }

    /** Whether old versions of files so outweigh the current ones that it is time to start afresh. */
    boolean isBloated() {
        return largestCommit.get() > 0 && content.size() > TOLERATED_BYTES + 3 * largestCommit.get();
    }

    /** Makes what was added survive a restart. No push waits for this: what is lost is indexed again. */
    void save() throws IOException {
        adding.lock();
        try {

            if (isOpen() && !(waiting.isEmpty() && trigrams.isSaved())) {
                indexWaiting();
                publish();
                content.sync();
                trigrams.save();
            }
        } finally {
            adding.unlock();
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(trigrams, content);
    }
}
