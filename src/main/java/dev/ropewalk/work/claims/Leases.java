package dev.ropewalk.work.claims;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.ContextHash;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives and ends leases. */
public final class Leases {
    public static final int LONGEST = 3_600;
    public static final int USUAL = 1_800;
    public static final String DOC = "How long the lease lasts; 1,800 by default.";

    private Leases() {}

    /**
     * Ends the leases that have run out. It runs before every operation of the ledger, so no rule has to ask whether a
     * claim in the table is still live.
     */
    public static void expire(Tx tx, long project) {
        for (long id :
                tx.numbers("select id as n from tasks where project_id = ? and expires_at <= ?", project, tx.now())) {
            tx.needWrite(project);
            Task task = Tasks.load(tx, id);
            Events.add(tx, null, id, "claim.expired", Map.of("fence", task.fence()));
            end(tx, task);
            Tasks.move(tx, task, Status.OPEN);
        }
    }

    /** The same for projects that nobody is calling, so that those who wait for work are woken. */
    public static void expireEverywhere(Store store) {
        List<Long> projects = store.read(tx -> tx.numbers(
                "select p.id as n from projects p where exists (select 1 from tasks where project_id = p.id and expires_at <= ?)",
                tx.now()));
        for (long project : projects) {
            store.write(project, tx -> {
                expire(tx, project);
                return project;
            });
        }
    }

    /** Takes the claim away; the caller sets the status. An execution that was running becomes unknown. */
    public static void end(Tx tx, Task task) {
        tx.update("update tasks set session_id = null, holder = null, expires_at = null where id = ?", task.id());
        ClaimedPaths.release(tx, task);
        Executions.active(tx, task).ifPresent(execution -> Executions.abandon(tx, execution));
    }

    /** Gives the session the claim, under a new fence. Returns the task as it now is. */
    static Task grant(Tx tx, Caller caller, Session session, Task task, @Nullable Integer seconds) {
        long fence = Math.max(task.fence(), tx.number("select max(at) as n from restores")) + 1;
        tx.update(
                "update tasks set fence = ?, session_id = ?, holder = ?, expires_at = ? where id = ?",
                fence,
                session.id(),
                session.memberId(),
                until(tx, seconds),
                task.id());
        tx.update(
                "update sessions set fence = ?, last_active = ?, context_hash = ? where id = ?",
                fence,
                tx.now(),
                ContextHash.of(tx, task),
                session.id());
        if (task.lease() == null) {
            ClaimedPaths.hold(tx, task, task.paths());
            Tasks.move(tx, task, Status.CLAIMED);
        }
        Events.add(tx, caller, task.id(), "claim.acquired", Map.of("session_id", session.id(), "fence", fence));
        return Tasks.load(tx, task.id());
    }

    static Instant extend(Tx tx, Task task, @Nullable Integer seconds) {
        Instant until = until(tx, seconds);
        tx.update("update tasks set expires_at = ? where id = ?", until, task.id());
        tx.signal(Topics.ledger(task.project()));
        return until;
    }

    /** For a member who is leaving. */
    public static void releaseAllOf(Tx tx, Caller by, String memberId) {
        tx.numbers(
                        "select id as n from tasks where project_id = ? and status = 'claimed' and holder = ?",
                        by.projectId(),
                        memberId)
                .forEach(id -> release(tx, by, Tasks.load(tx, id)));
    }

    public static void release(Tx tx, Caller caller, Task task) {
        end(tx, task);
        Tasks.move(tx, task, Status.OPEN);
        Events.add(tx, caller, task.id(), "claim.released", Map.of("fence", task.fence()));
    }

    private static Instant until(Tx tx, @Nullable Integer seconds) {
        return tx.now().plusSeconds(requireNonNullElse(seconds, USUAL));
    }
}
