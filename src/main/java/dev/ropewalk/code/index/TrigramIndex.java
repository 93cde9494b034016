package dev.ropewalk.code.index;

import com.google.re2j.Needle;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
import org.apache.lucene.util.IOUtils;
import org.eclipse.jgit.util.RawParseUtils;

/** A Lucene document for each piece of each blob. */
final class TrigramIndex implements Closeable {
    static final String TRIGRAM = "t";
    private static final String DESCRIPTION = "d";

    /** Lucene urges a JVM flag for vector search, which is not used. The field keeps the logger, and so its level. */
    private static final Logger VECTOR_ADVICE = Logger.getLogger("org.apache.lucene.internal.vectorization");

    static {
        VECTOR_ADVICE.setLevel(Level.SEVERE);
    }

    private final FieldType postings = new FieldType();
    private final IndexWriter writer;
    private final ReaderManager readers;
    private int described;

    TrigramIndex(Path directory) throws IOException {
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

        } catch (IOException e) {
            writer.rollback();
            throw e;
        }
    }

    /** Is for several threads at once, each with its own {@code trigrams}. */
    long add(Blob blob, byte[] text, Trigrams trigrams) throws IOException {
        List<List<Field>> pieces = new ArrayList<>();
        for (int piece = 1, from = 0; piece <= blob.pieces(); piece++) {
            int limit = Math.min(piece * Blob.PIECE_BYTES, text.length);
            int to = from >= limit ? from : RawParseUtils.nextLF(text, limit - 1);
            Field field = piece(trigrams, text, from, to, blob.binary());
            pieces.add(
                    piece > 1
                            ? List.of(field)
                            : List.of(field, new BinaryDocValuesField(DESCRIPTION, blob.description())));
            from = to;
        }
        return writer.addDocuments(pieces);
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

    /** Writes one thread's additions, which {@link #publish} would do for all, one after another. */
    boolean flush() throws IOException {
        return writer.flushNextBuffer();
    }

    /** Lets searches see what was added, and tells of each blob that is new since the last call. */
    void publish(Consumer<Blob> listener) throws IOException {
        readers.maybeRefreshBlocking();
        DirectoryReader reader = readers.acquire();
        try {
            BinaryDocValues values = MultiDocValues.getBinaryValues(reader, DESCRIPTION);
            while (described < reader.maxDoc() && values.advanceExact(described)) {
                var blob = new Blob(values.binaryValue());
                blob.doc = described;
                described += blob.pieces();
                listener.accept(blob);
            }
        } finally {
            readers.release(reader);
        }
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

    boolean isSaved() {
        return !writer.hasUncommittedChanges();
    }

    void save() throws IOException {
        writer.commit();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(readers, writer, writer.getDirectory());
    }
}
