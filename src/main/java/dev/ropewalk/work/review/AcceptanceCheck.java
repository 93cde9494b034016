package dev.ropewalk.work.review;

import dev.ropewalk.work.Check;

/** Judges the checks that need another part of the hub. It is called outside any transaction, and may be slow. */
@FunctionalInterface
public interface AcceptanceCheck {
    /** {@code trustedOnly} says that no person will look, so results which an agent reported itself do not count. */
    record Question(Check check, String head, boolean trustedOnly) {}

    /** A pending result says what is missing, and is asked for again. */
    CheckResult judge(long project, Question question);
}
