package dev.ropewalk.code.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ropewalk.code.repo.Bounded;
import dev.ropewalk.code.repo.EntryType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.treewalk.TreeWalk;

/** Lists commits. It reads only the folders that no listing in memory has, so a branch costs what it changes. */
final class Lister {
    /** @param path a character for each byte */
    private record Place(long project, String path, ObjectId tree) {}

    private final Cache<Place, Folder> known =
            Caffeine.newBuilder().weakValues().build();

    Listing list(long project, ObjectReader reader, ObjectId tree) throws IOException {
        return new Listing(folder(new Place(project, "", tree.copy()), reader, new Bounded()));
    }

    private Folder folder(Place place, ObjectReader reader, Bounded bounded) throws IOException {
        Folder folder = known.getIfPresent(place);
        if (folder == null) {
            folder = read(place, reader, bounded);
            known.put(place, folder);
        } else {
            bounded.count(folder.entries(), folder.pathBytes());
        }
        return folder;
    }

    private Folder read(Place place, ObjectReader reader, Bounded bounded) throws IOException {
        int entriesBefore = bounded.entries();
        int bytesBefore = bounded.pathBytes();
        List<Part> parts = new ArrayList<>();
        var files = new Stretch.Builder();
        try (TreeWalk walk = new TreeWalk(reader)) {
            walk.addTree(new CanonicalTreeParser(place.path().getBytes(ISO_8859_1), reader, place.tree()));
            walk.setFilter(bounded);
            while (walk.next()) {
                if (walk.isSubtree()) {
                    files = finish(files, parts);
                    String path = new String(walk.getRawPath(), ISO_8859_1);
                    parts.add(folder(new Place(place.project(), path, walk.getObjectId(0)), reader, bounded));
                } else if (EntryType.of(walk.getRawMode(0)) == EntryType.FILE) {
                    files.add(walk);
                }
            }
        }
        finish(files, parts);
        return new Folder(List.copyOf(parts), bounded.entries() - entriesBefore, bounded.pathBytes() - bytesBefore);
    }

    /** Adds the files to the parts, and returns where to collect the next. */
    private static Stretch.Builder finish(Stretch.Builder files, List<Part> parts) {
        if (files.isEmpty()) {
            return files;
        }
        parts.add(new Stretch(files));
        return new Stretch.Builder();
    }
}
