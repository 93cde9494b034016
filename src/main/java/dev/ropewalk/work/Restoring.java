package dev.ropewalk.work;

import dev.ropewalk.store.Tx;
import dev.ropewalk.work.claims.Leases;

/** What the ledger must put right after its database was replaced by an older copy. */
public final class Restoring {
    private Restoring() {}

    /**
     * Agents may hold fences, and followers may have seen events, that the copy never knew. Neither count can have risen
     * faster than a clock's milliseconds, so both go on from there.
     */
    public static void finish(Tx tx, long project) {
        Events.skipTo(tx, project, tx.now().toEpochMilli(), "ledger.restored");
        for (long id : tx.numbers("select id as n from tasks where project_id = ? and status = 'claimed'", project)) {
            Task task = Tasks.load(tx, id);
            Leases.end(tx, task);
            Tasks.move(tx, task, Status.OPEN);
        }
        tx.update("update sessions set ended_at = ? where project_id = ? and ended_at is null", tx.now(), project);
    }

    /** Makes the word index anew, in a database into which the tasks were copied. */
    public static void indexAll(Tx tx) {
        for (long id : tx.numbers("select id as n from tasks where status <> 'staged'")) {
            Task task = Tasks.load(tx, id);
            Words.index(tx, id, Contract.of(tx, task), task.labels());
        }
    }
}
