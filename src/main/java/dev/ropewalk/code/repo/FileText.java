package dev.ropewalk.code.repo;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.util.Arrays;
import org.eclipse.jgit.errors.LargeObjectException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;

/** A file's bytes as ripgrep reads them, so that searching and reading agree on every line. */
public final class FileText {
    private FileText() {}

    /** A blob's bytes, unless it is over the limit. */
    public static byte[] load(ObjectReader reader, ObjectId blob) throws IOException {
        try {
            return reader.open(blob).getCachedBytes(CodeLimits.FILE_BYTES);
        } catch (LargeObjectException.ExceedsLimit e) {
            throw Problem.tooLarge(
                    "The file with the id " + blob.name() + " is over 100 MiB.", "Take it out of the repository.");
        }
    }

    /** UTF-8 without a byte-order mark. Only a file that is marked as UTF-16 is converted. */
    public static byte[] utf8(byte[] file) {
        int mark = file.length < 2 ? 0 : ((file[0] & 0xFF) << 8) | (file[1] & 0xFF);
        if (mark == 0xFFFE || mark == 0xFEFF) {
            return new String(file, UTF_16).getBytes(UTF_8);
        }
        boolean marked = mark == 0xEFBB && file.length > 2 && file[2] == (byte) 0xBF;
        return marked ? Arrays.copyOfRange(file, 3, file.length) : file;
    }

    public static boolean isBinary(byte[] utf8) {
        for (byte b : utf8) {
            if (b == 0) {
                return true;
            }
        }
        return false;
    }
}
