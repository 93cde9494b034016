package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.LineMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The regular files of one commit, numbered in path order. */
public final class Listing {
    private static final int ENTRY_WEIGHT = 32;
    private static final int STRETCH_WEIGHT = 400;

    /** Holding it keeps its folders for the next commit to share. */
    private final Folder root;

    private final List<Stretch> stretches = new ArrayList<>();
    private final int[] firsts;

    Listing(Folder root) {
        this.root = root;
        root.forEachStretch(stretches::add);
        firsts = new int[stretches.size() + 1];
        for (int i = 0; i < stretches.size(); i++) {
            firsts[i + 1] = firsts[i] + stretches.get(i).size();
        }
    }

    public int size() {
        return firsts[stretches.size()];
    }

    public List<Stretch> stretches() {
        return stretches;
    }

    /** The number of that stretch's first file. */
    public int first(int stretch) {
        return firsts[stretch];
    }

    /** Which stretch has that file; for {@link #size}, one past the last. */
    public int stretchOf(int file) {
        int found = Arrays.binarySearch(firsts, file);
        return found < 0 ? -found - 2 : found;
    }

    public String path(int file) {
        int stretch = stretchOf(file);
        return stretches.get(stretch).path(file - firsts[stretch]);
    }

    public boolean matches(int file, LineMatcher matcher) {
        int stretch = stretchOf(file);
        return stretches.get(stretch).matches(file - firsts[stretch], matcher);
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

    /** Its bytes in memory, as if it shared none. */
    int weight() {
        return root.pathBytes() + ENTRY_WEIGHT * root.entries() + STRETCH_WEIGHT * stretches.size();
    }
}
