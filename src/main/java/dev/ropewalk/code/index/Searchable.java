package dev.ropewalk.code.index;

import com.google.re2j.Needle;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.ArrayUtil;

/** One commit's files, each with its entry in the index. */
public final class Searchable {
    private final Listing listing;

    /** For each stretch of the listing. */
    private final List<Blob[]> blobs;

    private final BlobIndex index;

    Searchable(Listing listing, List<Blob[]> blobs, BlobIndex index) {
        this.listing = listing;
        this.blobs = blobs;
        this.index = index;
    }

    public Listing listing() {
        return listing;
    }

    public Blob blob(int file) {
        int stretch = listing.stretchOf(file);
        return blobs.get(stretch)[file - listing.first(stretch)];
    }

    public MemorySegment text(int file) {
        return index.text(blob(file));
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
        for (int stretch = listing.stretchOf(from); listing.first(stretch) < to; stretch++) {
            Blob[] these = blobs.get(stretch);
            int first = listing.first(stretch);
            int end = Math.min(to - first, these.length);
            files = ArrayUtil.grow(files, count + end);
            for (int i = Math.max(0, from - first); i < end; i++) {
                if (candidates.include(these[i])) {
                    files[count++] = first + i;
                }
            }
        }
        return Arrays.copyOf(files, count);
    }
}
