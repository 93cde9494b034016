package dev.ropewalk.code.handlers;

import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Lends checkouts for handlers to run in. One that is idle serves its project's next commit, and the latest few are kept. */
final class Checkouts {
    private static final int KEPT = 4;

    private record Key(long project, WorkFolder.Trees trees) {}

    private static final class Lent {
        final WorkFolder folder;
        int users;

        Lent(WorkFolder folder) {
            this.folder = folder;
        }
    }

    private final Sandbox sandbox;
    private final Map<Key, Lent> byTrees = new LinkedHashMap<>(16, 0.75f, true);

    Checkouts(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** The files of {@code revision}, but for the folder {@code executables/}, which is that of the other. */
    <T> T with(Revision revision, Revision executables, Function<Path, T> work) throws IOException {
        var trees = new WorkFolder.Trees(
                revision.commit().getTree().copy(),
                executables.commit().getTree().copy());
        Lent lent = take(new Key(revision.state().project(), trees));
        try {
            return work.apply(lent.folder.of(revision, trees));
        } finally {
            release(lent).forEach(WorkFolder::delete);
        }
    }

    private synchronized Lent take(Key key) {
        Lent lent = byTrees.get(key);
        if (lent == null) {
            lent = byTrees.entrySet().stream()
                    .filter(each -> each.getKey().project() == key.project() && each.getValue().users == 0)
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .map(byTrees::remove)
                    .orElseGet(() -> new Lent(new WorkFolder(sandbox)));
            byTrees.put(key, lent);
        }
        lent.users++;
        return lent;
    }

    /** Returns those that are no longer kept. */
    private synchronized List<WorkFolder> release(Lent used) {
        used.users--;
        List<WorkFolder> dropped = new ArrayList<>();
        for (Iterator<Lent> oldest = byTrees.values().iterator(); byTrees.size() > KEPT && oldest.hasNext(); ) {
            Lent lent = oldest.next();
            if (lent.users == 0) {
                oldest.remove();
                dropped.add(lent.folder);
            }
        }
        return dropped;
    }
}
