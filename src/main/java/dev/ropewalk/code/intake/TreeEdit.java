package dev.ropewalk.code.intake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.jspecify.annotations.Nullable;

/** Puts one file into a tree. It reads only the folders above that file, where JGit's DirCache would read them all. */
record TreeEdit(ObjectReader reader, ObjectInserter inserter, FileMode mode, ObjectId blob) {
    private record Entry(FileMode mode, ObjectId id) {}

    /** The new tree. {@code names} lead from the old one, if there is one, to the file. */
    ObjectId apply(@Nullable ObjectId tree, List<String> names) throws IOException {
        SortedMap<String, Entry> entries = new TreeMap<>();
        var old = tree == null ? new EmptyTreeIterator() : new CanonicalTreeParser(null, reader, tree);
        for (; !old.eof(); old.next(1)) {
            byte[] name = new byte[old.getNameLength()];
            old.getName(name, 0);
            entries.put(
                    sortKey(name, FileMode.TREE.equals(old.getEntryRawMode())),
                    new Entry(old.getEntryFileMode(), old.getEntryObjectId()));
        }
        byte[] name = names.getFirst().getBytes(UTF_8);
        boolean folder = names.size() > 1;
        if (entries.containsKey(sortKey(name, !folder))) {
            throw misplaced();
        }
        Entry before = entries.get(sortKey(name, folder));
        entries.put(
                sortKey(name, folder),
                folder
                        ? new Entry(
                                FileMode.TREE,
                                apply(before == null ? null : before.id(), names.subList(1, names.size())))
                        : new Entry(mode, blob));
        var formatter = new TreeFormatter();
        entries.forEach(
                (key, entry) -> formatter.append(key.replace("/", "").getBytes(ISO_8859_1), entry.mode(), entry.id()));
        return inserter.insert(formatter);
    }

    static Problem misplaced() {
        return Problem.invalidField(
                "path",
                "cannot be a file in this commit",
                "Choose a path that is not inside a file, a link or `.git`.");
    }

    /** Git sorts by bytes, and a folder as if its name ended in a slash. */
    private static String sortKey(byte[] name, boolean folder) {
        return new String(name, ISO_8859_1) + (folder ? "/" : "");
    }
}
