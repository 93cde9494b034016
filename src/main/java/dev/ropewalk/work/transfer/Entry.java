package dev.ropewalk.work.transfer;

import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of an uploaded item until it is published.
 *
 * @param task in a dry run, a new task has the negative of its {@code seq}
 * @param baseline absent for a new task
 * @param comments those that the ledger lacks
 * @param takenAliases those of its names that already mean another task
 */
record Entry(
        long seq,
        String id,
        long task,
        @Nullable Baseline baseline,
        String content,
        Status status,
        @Nullable String workstream,
        List<String> labels,
        @Nullable String parent,
        List<String> dependsOn,
        List<String> comments,
        List<String> takenAliases) {
    private static final int PAGE = 100;

    /** The next few, in the order of their upload. */
    static List<Entry> after(Tx tx, long project, long seq) {
        return tx.list(
                "select entry from import_items where project_id = ? and seq > ? and seq <= ? order by seq",
                row -> row.json("entry", Entry.class),
                project,
                seq,
                seq + PAGE);
    }
}
