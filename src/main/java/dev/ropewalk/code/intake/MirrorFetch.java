package dev.ropewalk.code.intake;

import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Connectivity;
import dev.ropewalk.code.repo.Incoming;
import dev.ropewalk.code.repo.Refs;
import dev.ropewalk.code.repo.Replica;
import dev.ropewalk.code.repo.Replicas;
import dev.ropewalk.code.repo.RepoState;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jgit.errors.TooLargeObjectInPackException;
import org.eclipse.jgit.errors.TooLargePackException;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.transport.BasePackFetchConnection;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.UsernamePasswordCredentialsProvider;
import org.jspecify.annotations.Nullable;

/** One fetch from an upstream repository. */
final class MirrorFetch {
    private static final Pattern MIRRORED =
            Pattern.compile("refs/(?:heads/.+|tags/.+|(?:pull|merge-requests)/\\d+/head)");
    private static final int SILENCE_SECONDS = 60;

    private final Store store;
    private final Replica replica;
    private final Mirror mirror;
    private final Map<String, Refs.Stored> local;
    private final Map<String, ObjectId> upstream = new TreeMap<>();
    private @Nullable String upstreamMain;

    MirrorFetch(Store store, Replicas replicas, long project, Mirror mirror) {
        this.store = store;
        this.mirror = mirror;
        // In this order, the replica has the objects of all these refs.
        local = store.read(tx -> byName(tx, project));
        replica = replicas.of(store.read(tx -> RepoState.read(tx, project)));
    }

    private static Map<String, Refs.Stored> byName(Tx tx, long project) {
        return Refs.all(tx, project).stream().collect(Collectors.toMap(Refs.Stored::name, ref -> ref));
    }

    void run() throws IOException {
        try (Incoming incoming = replica.incoming()) {
            download(incoming.git());
            Map<String, String> changes = changes(incoming.git());
            incoming.publishWith(publish -> store.write(replica.project(), tx -> {
                publish.accept(tx);
                apply(tx, changes);
                return true;
            }));
        }
    }

    private void download(Repository git) throws IOException {
        try (Transport transport = Transport.open(git, new URIish(mirror.url()))) {
            transport.setTimeout(SILENCE_SECONDS);
            transport.setObjectChecker(Incoming.checker());
            if (mirror.credentialEnv() != null) {
                String secret = System.getenv(mirror.credentialEnv());
                if (secret == null || secret.isEmpty()) {
                    throw new IOException(mirror.credentialEnv() + " is not set in the hub's environment");
                }
                String[] pair = (secret.contains(":") ? secret : "x-access-token:" + secret).split(":", 2);
                transport.setCredentialsProvider(new UsernamePasswordCredentialsProvider(pair[0], pair[1]));
            }
            try (FetchConnection connection = transport.openFetch()) {
                if (!(connection instanceof BasePackFetchConnection)) {
                    throw new IOException("The upstream serves plain files; give the URL of a git server.");
                }
                List<Ref> wanted = new ArrayList<>();
                for (Ref ref : connection.getRefs()) {
                    String name = ref.getName();
                    ObjectId id = ref.getObjectId();
                    if (ref.isSymbolic() && name.equals(Constants.HEAD)) {
                        upstreamMain = ref.getTarget().getName();
                    } else if (id != null
                            && MIRRORED.matcher(name).matches()
                            && name.length() <= CodeLimits.REF
                            && Repository.isValidRefName(name)) {
                        upstream.put(name, id);
                        if (!git.getObjectDatabase().has(id)) {
                            wanted.add(ref);
                        }
                    }
                }
                if (!wanted.isEmpty()) {
                    Set<ObjectId> held = local.values().stream()
                            .map(ref -> ObjectId.fromString(ref.target()))
                            .collect(Collectors.toSet());
                    connection.fetch(NullProgressMonitor.INSTANCE, wanted, held);
                    Connectivity.require(
                            git, wanted.stream().map(Ref::getObjectId).toList(), held);
                }
            }
        } catch (URISyntaxException e) {
            throw new IOException(e);
        } catch (TransportException e) {
            if (ExceptionUtils.indexOfType(e, TooLargePackException.class) >= 0) {
                throw Problem.tooLarge(
                        "A fetch brings at most 2 GiB.",
                        "Push the upstream's history to the hub in parts; the mirror then fetches only what is new.");
            } else if (ExceptionUtils.indexOfType(e, TooLargeObjectInPackException.class) >= 0) {
                throw Problem.tooLarge(
                        "The upstream has a file over 100 MiB.", "Take it out of that repository's history.");
            }
            throw e;
        }
    }

    /** A ref that was pushed to the hub only ever moves forward, so no pushed commit is lost. */
    private Map<String, String> changes(Repository git) throws IOException {
        Map<String, String> changes = new TreeMap<>();
        try (RevWalk walk = new RevWalk(git)) {
            for (Map.Entry<String, ObjectId> ref : upstream.entrySet()) {
                Refs.Stored ours = local.get(ref.getKey());
                String target = ref.getValue().name();
                if (ours == null
                        || (!ours.target().equals(target)
                                && (ours.mirrored()
                                        || (walk.parseAny(ObjectId.fromString(ours.target())) instanceof RevCommit from
                                                && walk.parseAny(ref.getValue()) instanceof RevCommit to
                                                && walk.isMergedInto(from, to))))) {
                    changes.put(ref.getKey(), target);
                }
            }
        }
        return changes;
    }

    private void apply(Tx tx, Map<String, String> changes) {
        long project = replica.project();
        if (Mirror.of(tx, project).filter(now -> now.url().equals(mirror.url())).isEmpty()) {
            return;
        }
        String main = RepoState.read(tx, project).main();
        Map<String, Refs.Stored> now = byName(tx, project);
        Predicate<String> untouched = name -> Objects.equals(local.get(name), now.get(name));
        for (Refs.Stored ref : local.values()) {
            if (ref.mirrored()
                    && !upstream.containsKey(ref.name())
                    && !ref.name().equals(main)
                    && untouched.test(ref.name())) {
                Refs.delete(tx, project, ref.name());
            }
        }
        changes.forEach((name, target) -> {
            Refs.Stored ours = local.get(name);
            if (untouched.test(name) && (ours != null || !Refs.clashes(tx, project, name))) {
                Refs.set(tx, project, name, target, ours == null || ours.mirrored());
            }
        });
        String first = upstreamMain != null && upstream.containsKey(upstreamMain)
                ? upstreamMain
                : Move.firstMain(List.copyOf(upstream.keySet()));
        if (main == null && first != null) {
            RepoState.setMain(tx, project, first);
        }
        tx.update("update mirrors set fetched_at = ?, error = null where project_id = ?", tx.now(), project);
    }
}
