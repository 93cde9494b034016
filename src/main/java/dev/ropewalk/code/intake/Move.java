package dev.ropewalk.code.intake;

import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Refs;
import dev.ropewalk.code.repo.RepoState;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change to one ref, which holds only if the ref is still where its maker saw it.
 *
 * @param from absent to create the ref
 * @param to absent to delete it
 * @param rewinds whether {@code from} is no ancestor of {@code to}
 */
record Move(String ref, @Nullable String from, @Nullable String to, boolean rewinds) {
    private static final List<String> USUAL_MAINS = List.of(Refs.HEADS + "main", Refs.HEADS + "master");

    /** Refuses moves that the caller may not make, and returns which branch is the main one after them. */
    static @Nullable String authorize(Tx tx, Caller caller, List<Move> moves) {
        String main = RepoState.read(tx, caller.projectId()).main();
        if (main == null) {
            main = firstMain(moves.stream()
                    .filter(move -> move.to != null)
                    .map(Move::ref)
                    .toList());
        }
        for (Move move : moves) {
            if (move.ref.length() > CodeLimits.REF) {
                throw Problem.invalid(
                        "A ref's name is at most " + CodeLimits.REF + " characters.", "Choose a shorter one.");
            } else if (move.ref.equals(main) && (move.rewinds || move.to == null)) {
                caller.require(Scope.ADMIN, "rewind or delete the main branch");
            } else if (move.ref.equals(main)) {
                caller.require(
                        Scope.WORK_PLAN,
                        move.from == null
                                ? "push the first branch, which becomes the main one"
                                : "move the main branch");
            }
        }
        return main;
    }

    static @Nullable String firstMain(List<String> refs) {
        return Stream.concat(
                        USUAL_MAINS.stream().filter(refs::contains),
                        refs.stream().filter(ref -> ref.startsWith(Refs.HEADS)))
                .findFirst()
                .orElse(null);
    }

    /** Makes all the moves or none. */
    static void apply(Tx tx, Caller caller, List<Move> moves) {
        long project = caller.projectId();
        String main = authorize(tx, caller, moves);
        if (main != null) {
            RepoState.setMain(tx, project, main);
        }
        moves.stream().sorted(Comparator.comparing(move -> move.to != null)).forEach(move -> move.make(tx, project));
    }

    private void make(Tx tx, long project) {
        if (!Objects.equals(from, Refs.target(tx, project, ref).orElse(null))) {
            throw Problem.conflict(
                    "ref_moved",
                    "Somebody else has just changed " + Texts.quote(ref) + ".",
                    "Fetch it, put your change on top, and try again.");
        } else if (to == null) {
            Refs.delete(tx, project, ref);
        } else if (from == null && Refs.clashes(tx, project, ref)) {
            throw Problem.conflict(
                    "ref_clash",
                    Texts.quote(ref) + " and another ref would be a file and a folder of one name to git.",
                    "Choose another name.");
        } else {
            Refs.set(tx, project, ref, to, false);
        }
    }
}
