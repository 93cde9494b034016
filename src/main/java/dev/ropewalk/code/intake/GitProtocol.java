package dev.ropewalk.code.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
import dev.ropewalk.code.index.Indexes;
import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Connectivity;
import dev.ropewalk.code.repo.Incoming;
import dev.ropewalk.code.repo.Refs;
import dev.ropewalk.code.repo.Replica;
import dev.ropewalk.code.repo.Replicas;
import dev.ropewalk.code.repo.RepoState;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdRef;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.SymbolicRef;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.transport.PacketLineOut;
import org.eclipse.jgit.transport.ReceiveCommand;
import org.eclipse.jgit.transport.ReceivePack;
import org.eclipse.jgit.transport.RefAdvertiser;
import org.eclipse.jgit.transport.UploadPack;
import org.jspecify.annotations.Nullable;

/** The two services of git's smart HTTP, on refs that come from the database. */
public final class GitProtocol {
    /** The branches of a larger push are indexed when they are first searched. */
    private static final int BRANCHES_INDEXED = 8;

    private record Advertised(RepoState state, List<Refs.Stored> stored) {
        static Advertised read(Steps steps) {
            return steps.read((tx, caller) ->
                    new Advertised(RepoState.read(tx, caller.projectId()), Refs.all(tx, caller.projectId())));
        }

        Map<String, Ref> refs() {
            Map<String, Ref> refs = new TreeMap<>();
            for (Refs.Stored ref : stored) {
                refs.put(
                        ref.name(),
                        new ObjectIdRef.Unpeeled(Ref.Storage.PACKED, ref.name(), ObjectId.fromString(ref.target())));
            }
            Ref main = refs.get(requireNonNullElse(state.main(), ""));
            if (main != null) {
                refs.put(Constants.HEAD, new SymbolicRef(Constants.HEAD, main));
            }
            return refs;
        }
    }

    /** JGit's side of a push, with the hub's checks. */
    private static final class Receiving extends ReceivePack {
        Receiving(Repository git) {
            super(git);
            setObjectChecker(Incoming.checker());
            setMaxObjectSizeLimit(CodeLimits.FILE_BYTES);
            connectivityChecker = (push, held, _) -> Connectivity.require(
                    git,
                    push.getCommands().stream()
                            .filter(command -> command.getType() != ReceiveCommand.Type.DELETE)
                            .map(ReceiveCommand::getNewId)
                            .toList(),
                    held);
        }
    }

    private final Replicas replicas;
    private final Indexes indexes;
    private final Workers workers;

    public GitProtocol(Replicas replicas, Indexes indexes, Workers workers) {
        this.replicas = replicas;
        this.indexes = indexes;
        this.workers = workers;
    }

    /** Answers a clone or fetch; without a request, it lists the refs. */
    public void upload(Steps steps, @Nullable String version, @Nullable InputStream request, OutputStream out) {
        Advertised advertised = Advertised.read(steps);
        var _ = workers.alone(() -> {
            try (UploadPack upload =
                    new UploadPack(replicas.of(advertised.state()).git())) {
                upload.setBiDirectionalPipe(false);
                upload.setExtraParameters(
                        List.of(requireNonNullElse(version, "").split(":", -1)));
                upload.setAdvertisedRefs(advertised.refs());
                // A reader may read any commit of the project, and a branch may move between a fetch's two requests.
                upload.setRequestPolicy(UploadPack.RequestPolicy.ANY);
                if (request == null) {
                    upload.sendAdvertisedRefs(
                            new RefAdvertiser.PacketLineOutRefAdvertiser(new PacketLineOut(out)), "git-upload-pack");
                } else {
                    upload.upload(request, out, null);
                }
                return true;
            } catch (IOException e) {
                throw brokeOff(e);
            } finally {
                out.flush();
            }
        });
    }

    /** Takes a push; without a request, it lists the refs. A refusal is told to git, and then thrown. */
    public void receive(Steps steps, @Nullable InputStream request, OutputStream out) {
        Advertised advertised = Advertised.read(steps);
        Replica replica = replicas.of(advertised.state());
        List<Problem> refusals = new ArrayList<>();
        var _ = workers.alone(() -> {
            try (Incoming incoming = replica.incoming()) {
                ReceivePack receive = new Receiving(incoming.git());
                receive.setBiDirectionalPipe(false);
                receive.setAdvertisedRefs(advertised.refs(), Set.of());
                receive.setPreReceiveHook((_, commands) -> {
                    try {
                        Io.unchecked(() -> accept(steps, replica, incoming, commands));
                        commands.forEach(command -> command.setResult(ReceiveCommand.Result.OK));
                    } catch (Problem refusal) {
                        refusals.add(refusal);
                        String reason = refusal.code() + ": " + refusal.getMessage() + " " + refusal.next();
                        commands.forEach(
                                command -> command.setResult(ReceiveCommand.Result.REJECTED_OTHER_REASON, reason));
                    }
                });
                return serve(receive, request, out);
            }
        });
        if (!refusals.isEmpty()) {
            throw refusals.getFirst();
        }
    }

    private static boolean serve(ReceivePack receive, @Nullable InputStream request, OutputStream out)
            throws IOException {
        try {
            if (request == null) {
                var lines = new PacketLineOut(out);
                lines.writeString("# service=git-receive-pack\n");
                lines.end();
                receive.sendAdvertisedRefs(new RefAdvertiser.PacketLineOutRefAdvertiser(lines));
            } else {
                receive.receive(request, out, null);
            }
            return true;
        } catch (IOException e) {
            throw brokeOff(e);
        } finally {
            receive.getRevWalk().close();
            out.flush();
        }
    }

    private static Problem brokeOff(IOException cause) {
        return Problem.invalid(
                "The git request failed: " + Texts.cut(String.valueOf(cause.getMessage()), 200),
                "Send it again with git.");
    }

    private boolean accept(Steps steps, Replica replica, Incoming incoming, Collection<ReceiveCommand> commands)
            throws IOException {
        List<Move> moves = commands.stream()
                .map(command -> new Move(
                        command.getRefName(),
                        name(command.getOldId()),
                        name(command.getNewId()),
                        command.getType() == ReceiveCommand.Type.UPDATE_NONFASTFORWARD))
                .toList();
        if (moves.isEmpty()) {
            return false;
        }
        String main = steps.read((tx, caller) -> requireNonNullElse(Move.authorize(tx, caller, moves), ""));
        List<Move> branches = moves.stream()
                .filter(move -> move.to() != null && move.ref().startsWith(Refs.HEADS))
                .sorted(Comparator.comparing(move -> !move.ref().equals(main)))
                .limit(BRANCHES_INDEXED)
                .toList();
        try (RevWalk walk = new RevWalk(incoming.git())) {
            for (Move branch : branches) {
                indexes.searchable(
                        replica,
                        incoming.git(),
                        walk.parseCommit(ObjectId.fromString(requireNonNull(branch.to())))
                                .getTree());
            }
        }
        return incoming.publishWith(publish -> steps.write((tx, caller) -> {
            publish.accept(tx);
            Move.apply(tx, caller, moves);
            return true;
        }));
    }

    private static @Nullable String name(ObjectId id) {
        return id.equals(ObjectId.zeroId()) ? null : id.name();
    }
}
