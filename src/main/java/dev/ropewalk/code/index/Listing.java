package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.LineMatcher;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/** The regular files of one commit, in path order. Their paths are the lines of one text, which globs search. */
public final class Listing {
    private static final int FOLDER_WEIGHT = 180;

    /** A folder's tree, and its files from {@code first} until {@code end}. */
    record Folder(ObjectId tree, int first, int end) {}

    final byte[] paths;
    final int[] starts;
    final byte[] ids;
    /** The few paths that hold a line break, which the text has as a question mark. */
    final Map<Integer, String> broken;
    /** By their paths' bytes, a character for each. */
    final NavigableMap<String, Folder> folders;

    Listing(byte[] paths, int[] starts, byte[] ids, Map<Integer, String> broken, NavigableMap<String, Folder> folders) {
        this.paths = paths;
        this.starts = starts;
        this.ids = ids;
        this.broken = broken;
        this.folders = folders;
    }

    public int size() {
        return starts.length - 1;
    }

    public String path(int file) {
        return broken.getOrDefault(file, new String(paths, starts[file], starts[file + 1] - starts[file] - 1, UTF_8));
    }

    ObjectId id(int file) {
        return ObjectId.fromRaw(ids, file * Constants.OBJECT_ID_LENGTH);
    }

    public MemorySegment text() {
        return MemorySegment.ofArray(paths);
    }

    public boolean matches(int file, LineMatcher matcher) {
        return matcher.find(paths, starts[file], starts[file + 1]) >= 0;
    }

    /** Where a file's line begins in the text. */
    public int start(int file) {
        return starts[file];
    }

    public int fileAt(int lineStart) {
        return Arrays.binarySearch(starts, lineStart);
    }

    /** The first file whose path does not sort before this one. */
    public int firstFrom(String path) {
        int low = 0;
        int high = size();
        byte[] sought = path.getBytes(UTF_8);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Arrays.compareUnsigned(path(middle).getBytes(UTF_8), sought) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    int weight() {
        return paths.length + ids.length + 12 * starts.length + FOLDER_WEIGHT * folders.size();
    }
}
