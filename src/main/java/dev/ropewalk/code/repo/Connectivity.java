package dev.ropewalk.code.repo;

import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevObject;
import org.eclipse.jgit.revwalk.RevSort;
import org.eclipse.jgit.revwalk.RevTree;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;

/**
 * Makes sure that all which new refs reach is there. It looks only at what each commit changes, where JGit's own check
 * reads every folder of the commit before.
 */
public final class Connectivity {
    private final ObjectReader reader;
    private final Set<ObjectId> entered = new HashSet<>();

    private Connectivity(ObjectReader reader) {
        this.reader = reader;
    }

    /** Fails if an object is missing. {@code held} has the targets of the repository's refs, which are known to be whole. */
    public static void require(Repository git, Collection<ObjectId> tips, Set<ObjectId> held) throws IOException {
        try (RevWalk walk = new RevWalk(git)) {
            var check = new Connectivity(walk.getObjectReader());
            walk.setRetainBody(false);
            // Parents first: a folder that was entered once is skipped, so nothing may rest on a check still to come.
            walk.sort(RevSort.TOPO);
            walk.sort(RevSort.REVERSE, true);
            for (ObjectId tip : tips) {
                RevObject object = walk.peel(walk.parseAny(tip));
                if (object instanceof RevCommit commit) {
                    walk.markStart(commit);
                } else if (object instanceof RevTree tree) {
                    check.requireChanges(tree, List.of());
                }
            }
            for (ObjectId id : held) {
                if (walk.peel(walk.parseAny(id)) instanceof RevCommit commit) {
                    walk.markUninteresting(commit);
                }
            }
            for (RevCommit commit; (commit = walk.next()) != null; ) {
                check.requireChanges(
                        commit.getTree(),
                        Stream.of(commit.getParents())
                                .limit(2)
                                .map(RevCommit::getTree)
                                .toList());
            }
        }
    }

    private void requireChanges(RevTree root, List<RevTree> whole) throws IOException {
        if (!entered.add(root)) {
            return;
        }
        try (TreeWalk files = new TreeWalk(reader)) {
            files.reset(Stream.concat(Stream.of(root), whole.stream()).toArray(RevTree[]::new));
            while (files.next()) {
                int mode = files.getRawMode(0);
                if (mode == 0 || EntryType.of(mode) == EntryType.SUBMODULE || isUnchanged(files)) {
                    continue;
                }
                ObjectId id = files.getObjectId(0);
                if (EntryType.of(mode) != EntryType.DIRECTORY) {
                    if (!reader.has(id)) {
                        throw new MissingObjectException(id, Constants.OBJ_BLOB);
                    }
                } else if (entered.add(id)) {
                    files.enterSubtree();
                }
            }
        }
    }

    private static boolean isUnchanged(TreeWalk files) {
        return IntStream.range(1, files.getTreeCount())
                .anyMatch(before -> files.getRawMode(before) == files.getRawMode(0) && files.idEqual(0, before));
    }
}
