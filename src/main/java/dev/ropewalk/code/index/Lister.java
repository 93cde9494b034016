package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.code.repo.Bounded;
import dev.ropewalk.code.repo.EntryType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** Makes one {@link Listing}. A folder that an earlier listing has unchanged is copied from there, and not read. */
final class Lister {
    private static final int ID = Constants.OBJECT_ID_LENGTH;

    private final @Nullable Listing earlier;
    private final ByteArrayOutputStream paths;
    private final ByteArrayOutputStream ids;
    private final IntStream.Builder starts = IntStream.builder().add(0);
    private final Map<Integer, String> broken = new HashMap<>();
    private final NavigableMap<String, Listing.Folder> folders = new TreeMap<>();
    private final Bounded bounded = new Bounded();

    Lister(@Nullable Listing earlier) {
        this.earlier = earlier;
        paths = new ByteArrayOutputStream(4096 + (earlier == null ? 0 : earlier.paths.length));
        ids = new ByteArrayOutputStream(4096 + (earlier == null ? 0 : earlier.ids.length));
    }

    Listing list(ObjectReader reader, ObjectId tree) throws IOException {
        try (TreeWalk walk = new TreeWalk(reader)) {
            walk.addTree(tree);
            walk.setFilter(bounded);
            walk.setPostOrderTraversal(true);
            while (walk.next()) {
                if (walk.isSubtree()) {
                    addFolder(walk);
                } else if (EntryType.of(walk.getRawMode(0)) == EntryType.FILE) {
                    addFile(walk);
                }
            }
        }
        return new Listing(paths.toByteArray(), starts.build().toArray(), ids.toByteArray(), broken, folders);
    }

    /** The walk comes to a folder that it enters once more, after its files. */
    private void addFolder(TreeWalk walk) throws IOException {
        String path = new String(walk.getRawPath(), ISO_8859_1);
        ObjectId tree = walk.getObjectId(0);
        int first = walk.isPostChildren() ? requireNonNull(folders.get(path)).first() : files();
        if (!walk.isPostChildren() && !copy(path, tree)) {
            walk.enterSubtree();
        }
        folders.put(path, new Listing.Folder(tree, first, files()));
    }

    private boolean copy(String path, ObjectId tree) {
        Listing.Folder same = earlier == null ? null : earlier.folders.get(path);
        if (earlier == null || same == null || !same.tree().equals(tree)) {
            return false;
        }
        SortedMap<String, Listing.Folder> inside = earlier.folders.subMap(path + '/', path + (char) ('/' + 1));
        int from = earlier.starts[same.first()];
        int bytes = earlier.starts[same.end()] - from;
        bounded.count(same.end() - same.first() + inside.size(), bytes);
        int shift = files() - same.first();
        inside.forEach((name, folder) ->
                folders.put(name, new Listing.Folder(folder.tree(), folder.first() + shift, folder.end() + shift)));
        for (int file = same.first(); file < same.end(); file++) {
            starts.add(paths.size() + earlier.starts[file + 1] - from);
            if (earlier.broken.containsKey(file)) {
                broken.put(file + shift, earlier.path(file));
            }
        }
        paths.write(earlier.paths, from, bytes);
        ids.write(earlier.ids, same.first() * ID, (same.end() - same.first()) * ID);
        return true;
    }

    private void addFile(TreeWalk walk) throws IOException {
        byte[] path = walk.getRawPath();
        for (int i = 0; i < path.length; i++) {
            if (path[i] == '\n' || path[i] == '\r') {
                broken.put(files(), walk.getPathString());
                path[i] = '?';
            }
        }
        paths.write(path);
        paths.write('\n');
        starts.add(paths.size());
        walk.getObjectId(0).copyRawTo(ids);
    }

    private int files() {
        return ids.size() / ID;
    }
}
