package dev.ropewalk.code.index;

import java.util.List;
import java.util.function.Consumer;

/**
 * A folder's regular files, in path order. All commits that have it unchanged, at the same path, share one of these.
 *
 * @param entries how many it has, at any depth and of any type
 * @param pathBytes the length of all their paths
 */
record Folder(List<Part> parts, int entries, int pathBytes) implements Part {
    @Override
    public void forEachStretch(Consumer<Stretch> action) {
        for (Part part : parts) {
            part.forEachStretch(action);
        }
    }
}
