package dev.ropewalk.code.index;

import com.google.re2j.Needle;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.ArrayUtil;

/** One commit's files, each with its entry in the index. */
public final class Searchable {
    private final Listing listing;
    private final Blob[] blobs;
    private final BlobIndex index;

    Searchable(Listing listing, Blob[] blobs, BlobIndex index) {
        this.listing = listing;
        this.blobs = blobs;
        this.index = index;
    }

    public Listing listing() {
        return listing;
    }

    public Blob blob(int file) {
        return blobs[file];
    }

    public MemorySegment text(int file) {
        return index.text(blobs[file]);
    }

    public Candidates candidates(Needle needle) throws IOException {
        try {
            return index.candidates(needle);
        } catch (AlreadyClosedException e) {
            throw Problem.unavailable("The search index is being rebuilt.");
        }
    }

    /** The files from {@code from} until {@code to} that have a piece among the candidates. */
    public int[] files(Candidates candidates, int from, int to) {
        int[] files = new int[64];
        int count = 0;
        for (int file = from; file < to; file++) {
            if (candidates.include(blobs[file])) {
                files = ArrayUtil.grow(files, count + 1);
                files[count++] = file;
            }
        }
        return Arrays.copyOf(files, count);
    }
}
