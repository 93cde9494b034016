package dev.ropewalk.code.index;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Needle;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.FileText;
import dev.ropewalk.core.Io;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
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
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogByteSizeMergePolicy;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.util.RawParseUtils;

/** One project's index: a Lucene document for each piece of each blob, whatever branches and paths it has. */
final class BlobIndex implements Closeable {
    static final String TRIGRAM = "t";

    private static final String DESCRIPTION = "d";
    private static final long TOLERATED_BYTES = 1L << 30;

    /** Lucene urges a JVM flag for vector search, which is not used. The field keeps the logger, and so its level. */
    private static final Logger VECTOR_ADVICE = Logger.getLogger("org.apache.lucene.internal.vectorization");

    static {
        VECTOR_ADVICE.setLevel(Level.SEVERE);
    }

    private final Map<ObjectId, Blob> blobs = new ConcurrentHashMap<>();
    private final Lock adding = new ReentrantLock();
    private final FieldType postings = new FieldType();
    private final AtomicLong largestCommit = new AtomicLong();
    private final Workers workers;
    private final IndexWriter writer;
    private final ReaderManager readers;
    private final ContentFile content;
    private int described;
    private volatile MemorySegment mapped;

    BlobIndex(Path directory, Workers workers) throws IOException {
        this.workers = workers;
        postings.setIndexOptions(IndexOptions.DOCS);
        postings.setOmitNorms(true);
        writer = new IndexWriter(
                FSDirectory.open(directory, NoLockFactory.INSTANCE),
                new IndexWriterConfig()
                        .setMergePolicy(new LogByteSizeMergePolicy())
                        .setRAMBufferSizeMB(96)
                        .setCommitOnClose(false));
        try {
            readers = new ReaderManager(writer);
            content = new ContentFile(directory.resolve("content"), readDescriptions());
            mapped = content.map();
        } catch (IOException e) {
            writer.rollback();
            throw e;
        }
    }

    /** The blob of each file, after indexing those that are new. */
    Searchable bind(Listing listing, Repository git) throws IOException {
        Blob[] files = new Blob[listing.size()];
        Set<ObjectId> missing = new LinkedHashSet<>();
        for (int file = 0; file < files.length; file++) {
            Blob blob = blobs.get(listing.id(file));
            if (blob == null) {
                missing.add(listing.id(file));
            } else {
                files[file] = blob;
            }
        }
        if (!missing.isEmpty()) {
            add(missing, git);
            Arrays.setAll(
                    files, file -> files[file] != null ? files[file] : requireNonNull(blobs.get(listing.id(file))));
        }
        largestCommit.accumulateAndGet(
                Arrays.stream(files).mapToLong(Blob::length).sum(), Math::max);
        return new Searchable(listing, files, this);
    }

    private void add(Set<ObjectId> wanted, Repository git) throws IOException {
        adding.lock();
        try {
            Queue<ObjectId> queue = new ConcurrentLinkedQueue<>(wanted);
            queue.removeIf(blobs::containsKey);
            long limit = content.size() + CodeLimits.COMMIT_BYTES;
            try {
                workers.run(queue.size() / 64, () -> Io.unchecked(() -> drain(queue, git, limit)));
            } finally {
                // In this order, a search that knows of a blob also has its text and its trigrams.
                mapped = content.map();
                readers.maybeRefreshBlocking();
                readDescriptions();
            }
        } finally {
            adding.unlock();
        }
    }

    private boolean drain(Queue<ObjectId> queue, Repository git, long limit) throws IOException {
        try (ObjectReader reader = git.newObjectReader()) {
            Trigrams trigrams = new Trigrams();
            for (ObjectId id; (id = queue.poll()) != null; ) {
                if (content.size() > limit) {
                    throw CodeLimits.commitTooLarge();
                }
                addBlob(reader, id, trigrams);
            }
        }
        return writer.flushNextBuffer();
    }

    private void addBlob(ObjectReader reader, ObjectId id, Trigrams trigrams) throws IOException {
        workers.loading(reader.getObjectSize(id, ObjectReader.OBJ_ANY), () -> {
            byte[] text = FileText.utf8(FileText.load(reader, id));
            boolean binary = FileText.isBinary(text);
            List<List<Field>> pieces = new ArrayList<>();
            for (int piece = 1, from = 0; piece <= Blob.pieces(text.length); piece++) {
                int limit = Math.min(piece * Blob.PIECE_BYTES, text.length);
                int to = from >= limit ? from : RawParseUtils.nextLF(text, limit - 1);
                Field field = piece(trigrams, text, from, to, binary);
                pieces.add(
                        piece > 1
                                ? List.of(field)
                                : List.of(
                                        field,
                                        new BinaryDocValuesField(
                                                DESCRIPTION, Blob.describe(id, content.append(text), text, binary))));
                from = to;
            }
            return writer.addDocuments(pieces);
        });
    }

    /** Its trigrams are found only when Lucene asks for them, so that all pieces share one buffer. */
    private Field piece(Trigrams trigrams, byte[] text, int from, int to, boolean binary) {
        return new Field(TRIGRAM, trigrams, postings) {
            @Override
            public TokenStream tokenStream(Analyzer analyzer, TokenStream reuse) {
                return trigrams.of(text, from, to, binary);
            }
        };
    }

    /** Learns of the documents added since the last call, and returns where their text ends. */
    private long readDescriptions() throws IOException {
        DirectoryReader reader = readers.acquire();
        try {
            long end = 0;
            BinaryDocValues values = MultiDocValues.getBinaryValues(reader, DESCRIPTION);
            while (described < reader.maxDoc() && values.advanceExact(described)) {
                BytesRef record = values.binaryValue();
                Blob blob = Blob.read(described, record);
                described += blob.pieces();
                blobs.put(ObjectId.fromRaw(record.bytes, record.offset), blob);
                end = Math.max(end, blob.length() == 0 ? 0 : blob.offset() + blob.length());
            }
            return end;
        } finally {
            readers.release(reader);
        }
    }

    MemorySegment text(Blob blob) {
        return mapped.asSlice(blob.length() == 0 ? 0 : blob.offset(), blob.length());
    }

    /** The documents that have the needle's trigrams. */
    Candidates candidates(Needle needle) throws IOException {
        DirectoryReader reader = readers.acquire();
        try {
            return new Candidates(reader, needle);
        } finally {
            readers.release(reader);
        }
    }

    /** False once Lucene has given up, as it does on a full disk. */
    boolean isOpen() {
        return writer.isOpen();
    }

    /** Whether old versions of files so outweigh the current ones that it is time to start afresh. */
    boolean isBloated() {
        return largestCommit.get() > 0 && content.size() > TOLERATED_BYTES + 3 * largestCommit.get();
    }

    /** Makes what was added survive a restart. No push waits for this: what is lost is indexed again. */
    void save() throws IOException {
        adding.lock();
        try {
            if (writer.isOpen() && writer.hasUncommittedChanges()) {
                content.sync();
                writer.commit();
            }
        } finally {
            adding.unlock();
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(readers, writer, writer.getDirectory(), content);
    }
}
