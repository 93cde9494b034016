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
        pathBytes += walk.getPathLength();
        if (++entries > CodeLimits.ENTRIES || walk.getPathLength() > CodeLimits.PATH || pathBytes > ALL_PATHS_BYTES) {
            throw CodeLimits.commitTooLarge();
        }
        return true;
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
