package dev.ropewalk.runner;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.runner.git.Remote;
import dev.ropewalk.runner.git.Worktree;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.dispatch.Assignment;
import dev.ropewalk.teams.dispatch.Finishing;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pushes a delivery, verifies it on a clean checkout, and merges it. Doing any of that twice does no harm. */
record Gatekeeping(Shift shift) {
    /** Another runner may move the integration branch between this one's fetch and its push. */
    private static final int RACES = 5;

    Shift.Result run() {
        Workshop shop = shift.shop;
        Assignment job = shift.assignment;
        Assignment.Gate gate = requireNonNull(job.gate());
        if (job.head() == null) {
            return found(
                    null,
                    false,
                    gate.verify()
                            ? "The delivery has no head for `verify` to run on. Deliver again with the head that `git rev-parse HEAD` prints, even if you changed nothing."
                            : null);
        }
        String head = shop.remote().obtain(job.head()).orElse(null);
        if (head == null) {
            return found(
                    null,
                    false,
                    "There is no commit " + job.head()
                            + ". Commit in your worktree, and deliver what `git rev-parse HEAD` prints.");
        }
        if (shop.worktrees().hasOnlyUnsavedWork(requireNonNull(job.task()), requireNonNull(job.branch()), head)) {
            return found(
                    null,
                    false,
                    "The delivered head has none of your changes: they are not committed. Commit them, and deliver again.");
        }
        shop.remote().pushBase().ifPresent(shift.transcript::add);
        shop.remote()
                .push(head, requireNonNull(job.branch()), true)
                .ifPresent(refusal -> shift.transcript.add("The hub did not take the branch: " + refusal));
        if (gate.verify() && !inCheckout(head, this::passes)) {
            return found(false, false, shift.transcript.tail());
        }
        String fault = gate.integrate() == null
                ? null
                : integrate(head, gate.integrate()).orElse(null);
        if (fault == null) {
            shop.worktrees().removeIfSaved(requireNonNull(job.task()), head);
        }
        return found(gate.verify() ? true : null, gate.integrate() != null && fault == null, fault);
    }

    /** Returns why the delivery cannot join the branch, if it cannot. */
    private Optional<String> integrate(String head, String branch) {
        Workshop shop = shift.shop;
        Lock lock = shop.merging().computeIfAbsent(branch, _ -> new ReentrantLock(true));
        lock.lock();
        try {
            String refusal = "";
            for (int race = 0; race < RACES; race++) {
                Optional<String> onHub = shop.remote().tip(branch);
                String tip = onHub.or(() -> shop.repository().commit("refs/heads/" + branch))
                        .or(() -> shop.repository().commit(shop.repository().baseRef()))
                        .orElseThrow();
                Merge merge = shop.repository().contains(head, tip)
                        ? new Merge(head, null)
                        : shop.repository().contains(tip, head) ? new Merge(tip, null) : merge(tip, head, branch);
                if (merge.fault() != null) {
                    shop.remote().track(branch, tip);
                    return Optional.of(merge.fault());
                }
                refusal = shop.remote().push(merge.commit(), branch, false).orElse("");
                if (refusal.isEmpty()) {
                    shop.remote().follow(branch, merge.commit());
                    shift.transcript.add(branch + " is at " + merge.commit());
                    return Optional.empty();
                }
            }
            throw Problem.conflict(
                    "git_failed",
                    "The hub did not take " + branch + ": " + refusal,
                    "Mend that, then try the task again.");
        } finally {
            lock.unlock();
        }
    }

    private record Merge(String commit, @Nullable String fault) {}

    private Merge merge(String tip, String head, String branch) {
        String mend = " Run `git merge " + Remote.tracking(branch)
                + "` in your worktree, mend it, commit, and deliver again.\n";
        return inCheckout(tip, checkout -> {
            Optional<String> conflict = checkout.merge(head, "Merge " + shift.assignment.task());
            if (conflict.isPresent()) {
                conflict.ifPresent(shift.transcript::add);
                return new Merge(
                        tip,
                        "It conflicts with " + branch + "." + mend
                                + Texts.cut(shift.transcript.redacted(conflict.get()), 3_000));
            }
            String merged = checkout.head();
            return new Merge(
                    merged,
                    passes(checkout)
                            ? null
                            : "Merged with " + branch + ", it fails `verify`." + mend + shift.transcript.tail());
        });
    }

    /** A command that hangs has failed: that is the author's to mend, and trying again would not help. */
    private boolean passes(Worktree checkout) {
        String verify = shift.shop.file().verify();
        try {
            return verify == null || (shift.setUp(checkout) && shift.shell(verify, checkout));
        } catch (Shift.Halt halt) {
            if (halt.outcome != Attempt.Outcome.STALLED) {
                throw halt;
            }
            shift.transcript.add(String.valueOf(halt.getMessage()));
            return false;
        }
    }

    private <T> T inCheckout(String commit, Function<Worktree, T> work) {
        Worktree checkout = shift.shop.worktrees().forChecking(commit);
        try {
            return work.apply(checkout);
        } finally {
            shift.shop.worktrees().discard(checkout.folder());
        }
    }

    private static Shift.Result found(@Nullable Boolean verified, boolean merged, @Nullable String fault) {
        String said = fault != null ? fault : merged ? "Merged." : verified != null ? "Verified." : "Pushed.";
        return new Shift.Result(
                fault == null ? Attempt.Outcome.DONE : Attempt.Outcome.RETURNED,
                said,
                new Finishing.Finding(verified, merged, fault));
    }
}
