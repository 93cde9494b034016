package dev.ropewalk.code.repo;

import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;

/** Lets a walk see everything, and ends it at the limits of a commit. */
public final class Bounded extends TreeFilter {
    private static final int ALL_PATHS_BYTES = 128 << 20;

    private int entries;
    private int pathBytes;

    @Override
    public boolean include(TreeWalk walk) {
        if (walk.getPathLength() > CodeLimits.PATH) {
            throw CodeLimits.commitTooLarge();
        }
        count(1, walk.getPathLength());
        return true;
    }

    /** Also for the entries that a walk is spared. */
    public void count(int more, int bytes) {
        entries += more;
        pathBytes += bytes;
        if (entries > CodeLimits.ENTRIES || pathBytes > ALL_PATHS_BYTES) {
            throw CodeLimits.commitTooLarge();
        }
    }

    public int entries() {
        return entries;
    }

    public int pathBytes() {
        return pathBytes;
    }

    @Override
    public boolean shouldBeRecursive() {
        return false;
    }

    @Override
    public TreeFilter clone() {
        return new Bounded();
    }
}
