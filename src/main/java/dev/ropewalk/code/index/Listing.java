package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.LineMatcher;
import dev.ropewalk.code.repo.Bounded;
import dev.ropewalk.code.repo.EntryType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.treewalk.TreeWalk;

/** The regular files of one commit, in path order. Their paths are the lines of one text, which globs search. */
public final class Listing {
    private final byte[] paths;
    private final int[] starts;
    private final byte[] ids;

    /** The few paths that hold a line break, which the text has as a question mark. */
    private final Map<Integer, String> broken = new HashMap<>();

    public Listing(ObjectReader reader, ObjectId tree) throws IOException {
        var text = new ByteArrayOutputStream();
        var blobs = new ByteArrayOutputStream();
        IntStream.Builder offsets = IntStream.builder().add(0);
        try (TreeWalk walk = new TreeWalk(reader)) {
            walk.addTree(tree);
            walk.setRecursive(true);
            walk.setFilter(new Bounded());
            while (walk.next()) {
                if (EntryType.of(walk.getRawMode(0)) == EntryType.FILE) {
                    byte[] path = walk.getRawPath();
                    for (int i = 0; i < path.length; i++) {
                        if (path[i] == '\n' || path[i] == '\r') {
                            broken.put(blobs.size() / Constants.OBJECT_ID_LENGTH, walk.getPathString());
                            path[i] = '?';
                        }
                    }
                    text.write(path);
                    text.write('\n');
                    offsets.add(text.size());
                    walk.getObjectId(0).copyRawTo(blobs);
                }
            }
        }
        paths = text.toByteArray();
        starts = offsets.build().toArray();
        ids = blobs.toByteArray();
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
        return paths.length + ids.length + 12 * starts.length;
    }
}
