package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.apache.lucene.util.BytesRef;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/**
 * One file's content in the index.
 *
 * @param doc the number in Lucene of its first piece, which never changes: nothing is deleted, and only neighbouring segments merge
 * @param offset where its text is in the content file
 * @param oddCase whether it holds the Kelvin sign or the long s, the only letters beyond ASCII that fold into it
 */
public record Blob(int doc, long offset, int length, boolean binary, boolean oddCase) {
    /** A piece is the lines that begin in one stretch of this length. A large file, whole, has nearly every trigram. */
    public static final int PIECE_BYTES = 64 << 10;

    private static final String KELVIN = new String("\u212A".getBytes(UTF_8), ISO_8859_1);
    private static final String LONG_S = new String("\u017F".getBytes(UTF_8), ISO_8859_1);

    static int pieces(int length) {
        return 1 + length / PIECE_BYTES;
    }

    public int pieces() {
        return pieces(length);
    }

    /** The record that Lucene keeps beside a blob's trigrams. */
    static BytesRef describe(ObjectId id, long offset, byte[] text, boolean binary) {
        String bytes = new String(text, ISO_8859_1);
        boolean oddCase = bytes.contains(KELVIN) || bytes.contains(LONG_S);
        ByteBuffer record = ByteBuffer.allocate(Constants.OBJECT_ID_LENGTH + 14);
        id.copyRawTo(record);
        record.putLong(offset).putInt(text.length).put((byte) (binary ? 1 : 0)).put((byte) (oddCase ? 1 : 0));
        return new BytesRef(record.array());
    }

    static Blob read(int doc, BytesRef described) {
        ByteBuffer record = ByteBuffer.wrap(described.bytes).position(described.offset + Constants.OBJECT_ID_LENGTH);
        return new Blob(doc, record.getLong(), record.getInt(), record.get() == 1, record.get() == 1);
    }
}
