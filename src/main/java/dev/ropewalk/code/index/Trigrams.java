package dev.ropewalk.code.index;

import java.util.Arrays;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.util.BytesRef;

/**
 * The distinct three-byte runs of one text, as Lucene terms. ASCII is lower-cased. Runs that are not plain ASCII share
 * 65,536 terms, and a binary file's are left out, so that noise cannot swell the index.
 */
final class Trigrams extends TokenStream {
    private static final int HASHED = 1 << 21;
    private static final int NOT_PLAIN = 0x80;
    private static final byte[] FOLDED = folded();

    private final BytesTermAttribute attribute = addAttribute(BytesTermAttribute.class);
    private final BytesRef term = new BytesRef(new byte[3]);
    private final long[] seen = new long[(HASHED + (1 << 16)) / Long.SIZE];
    private int[] keys = new int[1024];
    private int count;
    private int next;

    private static byte[] folded() {
        byte[] table = new byte[256];
        for (int b = 0; b < table.length; b++) {
            boolean control = b < ' ' && b != '\t';
            table[b] = (byte) (b >= 'A' && b <= 'Z' ? b + 32 : control ? b | NOT_PLAIN : b);
        }
        return table;
    }

    /** Moves the window of three bytes on by one. */
    static int shift(int window, int nextByte) {
        return ((window << 8) | (FOLDED[nextByte & 0xFF] & 0xFF)) & 0xFFFFFF;
    }

    static boolean isPlain(int window) {
        return (window & 0x808080) == 0;
    }

    private static int key(int window) {
        return isPlain(window) ? Integer.compress(window, 0x7F7F7F) : HASHED + ((window * 0x9E3779B1) >>> 16);
    }

    static BytesRef term(int window) {
        return write(key(window), new BytesRef(new byte[3]));
    }

    private static BytesRef write(int key, BytesRef term) {
        term.bytes[0] = (byte) (key >> 14);
        term.bytes[1] = (byte) ((key >> 7) & 0x7F);
        term.bytes[2] = (byte) (key & 0x7F);
        return term;
    }

    Trigrams of(byte[] text, int from, int to, boolean binary) {
        for (int i = 0; i < count; i++) {
            seen[keys[i] >> 6] = 0;
        }
        clearAttributes();
        count = 0;
        next = 0;
        int window = shift(shift(0, '\n'), '\n');
        for (int at = from; at < to; at++) {
            window = shift(window, text[at]);
            if (binary && !isPlain(window)) {
                continue;
            }
            int key = key(window);
            if ((seen[key >> 6] & (1L << key)) == 0) {
                seen[key >> 6] |= 1L << key;
                if (count == keys.length) {
                    keys = Arrays.copyOf(keys, 2 * count);
                }
                keys[count++] = key;
            }
        }
        return this;
    }

    @Override
    public boolean incrementToken() {
        if (next == count) {
            return false;
        }
        attribute.setBytesRef(write(keys[next++], term));
        return true;
    }
}
