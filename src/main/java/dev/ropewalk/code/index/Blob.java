package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.code.repo.FileText;
import java.nio.ByteBuffer;
import org.apache.lucene.util.BytesRef;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/** One file's content in the index. */
public final class Blob {
    /** A piece is the lines that begin in one span of this length. A large file, whole, has nearly every trigram. */
    public static final int PIECE_BYTES = 64 << 10;

    private static final String KELVIN = new String("\u212A".getBytes(UTF_8), ISO_8859_1);
    private static final String LONG_S = new String("\u017F".getBytes(UTF_8), ISO_8859_1);

    final ObjectId id;

    /** Where its text is in the content file. */
    final long offset;

    /**
     * The number in Lucene of its first piece, and beyond all numbers until it has one. That never changes: nothing is deleted,
     * and only neighbouring segments merge. A search that still sees the first value only reads more than it needs.
     */
    int doc = Integer.MAX_VALUE;

    private final int length;
    private final boolean binary;
    private final boolean oddCase;

    Blob(ObjectId id, long offset, byte[] text) {
        String bytes = new String(text, ISO_8859_1);
        this.id = id;
        this.offset = offset;
        length = text.length;
        binary = FileText.isBinary(text);
        oddCase = bytes.contains(KELVIN) || bytes.contains(LONG_S);
    }

    Blob(BytesRef description) {
        ByteBuffer record =
                ByteBuffer.wrap(description.bytes).position(description.offset + Constants.OBJECT_ID_LENGTH);
        id = ObjectId.fromRaw(description.bytes, description.offset);
        offset = record.getLong();
        length = record.getInt();
        binary = record.get() == 1;
        oddCase = record.get() == 1;
    }

    /** The record that Lucene keeps beside its trigrams. */
    BytesRef description() {
        ByteBuffer record = ByteBuffer.allocate(Constants.OBJECT_ID_LENGTH + 14);
        id.copyRawTo(record);
        record.putLong(offset).putInt(length).put((byte) (binary ? 1 : 0)).put((byte) (oddCase ? 1 : 0));
        return new BytesRef(record.array());
    }

    public int length() {
        return length;
    }

    public int pieces() {
        return 1 + length / PIECE_BYTES;
    }

    public boolean binary() {
        return binary;
    }

    /** Whether it holds the Kelvin sign or the long s, the only letters beyond ASCII that fold into it. */
    public boolean oddCase() {
        return oddCase;
    }
}
