package dev.ropewalk.work.review;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Check;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges the checks that need another part of the hub.  */
public interface AcceptanceCheck {
    /** {@code trustedOnly} says that no person will look, so results which an agent reported itself do not count. */
    record Question(Check check, String head, boolean trustedOnly) {}

    /** Refuses a check that no head could ever meet. */
    void requirePossible(Tx tx, long project, Check check);

    default void requirePossible(Tx tx, Caller caller, @Nullable List<Check> given) {
        Check.complete(requireNonNullElse(given, List.of()))
                .forEach(check -> requirePossible(tx, caller.projectId(), check));
    }

    /** Called outside any transaction, and may be slow. A pending result says what is missing, and is asked for again. */
    CheckResult judge(long project, Question question);
}
