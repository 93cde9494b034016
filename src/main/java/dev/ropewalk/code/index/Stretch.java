package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.LineMatcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.treewalk.TreeWalk;

/** Files that stand side by side in one folder, numbered from 0. Their paths are the lines of one text, which globs search. */
public final class Stretch implements Part {
    private final byte[] paths;
    private final int[] starts;
    private final byte[] ids;

    /** The few paths that hold a line break, which the text has as a question mark. */
    private final Map<Integer, String> broken;

    /** Collects the files at which a walk stops. */
    static final class Builder {
        private final ByteArrayOutputStream paths = new ByteArrayOutputStream();
        private final IntStream.Builder starts = IntStream.builder().add(0);
        private final ByteArrayOutputStream ids = new ByteArrayOutputStream();
        private final Map<Integer, String> broken = new HashMap<>();

        void add(TreeWalk walk) throws IOException {
            byte[] path = walk.getRawPath();
            for (int i = 0; i < path.length; i++) {
                if (path[i] == '\n' || path[i] == '\r') {
                    broken.put(ids.size() / Constants.OBJECT_ID_LENGTH, walk.getPathString());
                    path[i] = '?';
                }
            }
            paths.write(path);
            paths.write('\n');
            starts.add(paths.size());
            walk.getObjectId(0).copyRawTo(ids);
        }

        boolean isEmpty() {
            return ids.size() == 0;
        }
    }

    Stretch(Builder files) {
        paths = files.paths.toByteArray();
        starts = files.starts.build().toArray();
        ids = files.ids.toByteArray();
        broken = Map.copyOf(files.broken);
    }

    @Override
    public void forEachStretch(Consumer<Stretch> action) {
        action.accept(this);
    }

    public int size() {
        return starts.length - 1;
    }

    String path(int file) {
        return broken.getOrDefault(file, new String(paths, starts[file], starts[file + 1] - starts[file] - 1, UTF_8));
    }

    ObjectId id(int file) {
        return ObjectId.fromRaw(ids, file * Constants.OBJECT_ID_LENGTH);
    }

    boolean matches(int file, LineMatcher matcher) {
        return matcher.find(paths, starts[file], starts[file + 1]) >= 0;
    }

    public MemorySegment text() {
        return MemorySegment.ofArray(paths);
    }

    /** Where a file's line begins in the text. */
    public int start(int file) {
        return starts[file];
    }

    public int fileAt(int lineStart) {
        return Arrays.binarySearch(starts, lineStart);
    }
}
