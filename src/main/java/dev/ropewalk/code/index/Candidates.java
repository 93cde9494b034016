package dev.ropewalk.code.index;

import com.google.re2j.Needle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The documents whose trigrams allow them to hold a needle, and all blobs that are newer than those. */
public final class Candidates {
    /** More would narrow the search no further. */
    private static final int MOST_OF_A_LITERAL = 24;

    private final int size;
    private final List<Segment> segments = new ArrayList<>();
    private final FixedBitSet documents;
    private @Nullable PostingsEnum postings;
    private boolean allPlain = true;
    private boolean anyCase;

    private record Segment(int base, TermsEnum terms) {}

    Candidates(DirectoryReader reader, Needle needle) throws IOException {
        size = reader.maxDoc();
        for (LeafReaderContext leaf : reader.leaves()) {
            segments.add(new Segment(
                    leaf.docBase,
                    Terms.getTerms(leaf.reader(), TrigramIndex.TRIGRAM).iterator()));
        }
        documents = new FixedBitSet(size);
        if (size > 0) {
            documents.set(0, size);
            narrow(documents, needle);
        }
    }

    boolean include(Blob blob) {
        for (int piece = blob.pieces() - 1; piece >= 0; piece--) {
            if (include(blob, piece)) {
                return true;
            }
        }
        return false;
    }

    public boolean include(Blob blob, int piece) {
        int doc = blob.doc;
        return doc >= size || documents.get(doc + piece) || (anyCase && blob.oddCase()) || (!allPlain && blob.binary());
    }

    private void narrow(FixedBitSet kept, Needle needle) throws IOException {
        switch (needle) {
            case Needle.Literal literal -> narrowByLiteral(kept, literal);
            case Needle.All(List<Needle> parts) -> {
                for (Needle part : parts) {
                    narrow(kept, part);
                }
            }
            case Needle.Any(List<Needle> parts) -> {
                FixedBitSet any = new FixedBitSet(size);
                for (Needle part : parts) {
                    FixedBitSet one = kept.clone();
                    narrow(one, part);
                    any.or(one);
                }
                kept.and(any);
            }
        }
    }

    private void narrowByLiteral(FixedBitSet kept, Needle.Literal literal) throws IOException {
        anyCase |= literal.anyCase();
        String bytes = literal.bytes();
        int stride = 1 + bytes.length() / MOST_OF_A_LITERAL;
        FixedBitSet holding = new FixedBitSet(size);
        int window = 0;
        for (int i = 0; i < bytes.length(); i++) {
            window = Trigrams.shift(window, bytes.charAt(i));
            allPlain &= Trigrams.isPlain(window);
            if (i >= 2 && (i - 2) % stride == 0 && !kept.scanIsEmpty()) {
                holding.clear();
                BytesRef term = Trigrams.term(window);
                for (Segment segment : segments) {
                    if (segment.terms().seekExact(term)) {
                        postings = segment.terms().postings(postings, PostingsEnum.NONE);
                        postings.nextDoc();
                        postings.intoBitSet(DocIdSetIterator.NO_MORE_DOCS, holding, -segment.base());
                    }
                }
                kept.and(holding);
            }
        }
    }
}
