package dev.ropewalk.code.repo;

import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Store;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jgit.internal.storage.file.PackIndex;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.revwalk.RevObject;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.pack.PackConfig;

/**
 * Each push adds a pack, and each pack slows every look-up. This merges the small ones until every pack is larger than
 * all smaller ones together, so there are few and a large one is seldom rewritten. No object is ever dropped.
 */
final class Compaction {
    private static final int TOLERATED_PACKS = 16;

    private Compaction() {}

    /** Returns whether anything was merged. */
    static boolean run(Store store, Replica replica) throws IOException {
        long project = replica.project();
        List<StoredPack> bySize = store.read(tx -> StoredPack.all(tx, project));
        int count = 0;
        long smaller = 0;
        for (int i = 0; i < bySize.size(); i++) {
            count = bySize.get(i).size() <= smaller ? i + 1 : count;
            smaller += bySize.get(i).size();
        }
        List<StoredPack> merged = bySize.subList(0, count);
        if (bySize.size() <= TOLERATED_PACKS
                || merged.isEmpty()
                || !merged.stream().map(replica::indexFile).allMatch(Files::exists)) {
            return false;
        }
        try (Incoming incoming = replica.incoming()) {
            write(replica, merged, incoming.packs());
            return incoming.publishWith(publish -> store.write(project, tx -> {
                if (!new HashSet<>(StoredPack.all(tx, project)).containsAll(merged)) {
                    throw Problem.unavailable("Another node has merged these packs.");
                }
                merged.forEach(pack -> pack.withdraw(tx, project));
                publish.accept(tx);
                return true;
            }));
        }
    }

    private static void write(Replica replica, List<StoredPack> packs, Path to) throws IOException {
        var config = new PackConfig();
        config.setDeltaCompress(false);
        config.setDeltaBaseAsOffset(true);
        try (ObjectReader reader = replica.git().newObjectReader();
                RevWalk walk = new RevWalk(reader);
                PackWriter writer = new PackWriter(config, reader)) {
            Set<RevObject> objects = new LinkedHashSet<>();
            for (StoredPack pack : packs) {
                for (PackIndex.MutableEntry entry :
                        PackIndex.open(replica.indexFile(pack).toFile())) {
                    ObjectId id = entry.toObjectId();
                    objects.add(walk.lookupAny(id, reader.open(id).getType()));
                }
            }
            writer.preparePack(objects.iterator());
            String name = "pack-" + writer.computeName().name();
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(to.resolve(name + ".pack")))) {
                writer.writePack(NullProgressMonitor.INSTANCE, NullProgressMonitor.INSTANCE, out);
            }
            try (OutputStream out = Files.newOutputStream(to.resolve(name + ".idx"))) {
                writer.writeIndex(out);
            }
        }
    }
}
