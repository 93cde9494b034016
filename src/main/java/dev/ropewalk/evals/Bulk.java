package dev.ropewalk.evals;

import dev.ropewalk.access.Steps;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes and deletes many rows by small transactions, so that no other writer waits long. */
public final class Bulk {
    private static final int ROWS = 1_000;
    private static final int BYTES = 1 << 20;

    private final Steps steps;
    private final String insert;
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private int bytes;

    public Bulk(Steps steps, String insert) {
        this.steps = steps;
        this.insert = insert;
    }

    public void add(int size, @Nullable Object... row) {
        rows.add(row);
        bytes += size;
        if (rows.size() == ROWS || bytes >= BYTES) {
            var _ = steps.write((tx, _) -> flush(tx));
        }
    }

    /** Writes what is left, and returns how many rows that was. */
    public int flush(Tx tx) {
        int count = rows.size();
        tx.updateEach(insert, rows);
        rows.clear();
        bytes = 0;
        return count;
    }

    /** Deletes a row of {@code owners} that was never published, and its rows in {@code table}. */
    public static void discard(Store store, String owners, String table, String column, long id) {
        String some = "delete from %1$s where %2$s = ? and n in (select n from %1$s where %2$s = ? limit 100)"
                .formatted(table, column);
        int deleted;
        do {
            deleted = store.write(Store.BACKGROUND, tx -> tx.update(some, id, id));
        } while (deleted > 0);
        var _ = store.write(Store.BACKGROUND, tx -> tx.update("delete from " + owners + " where id = ?", id));
    }
}
