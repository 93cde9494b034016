package dev.ropewalk.store;

import java.time.Duration;

/**
 * Deletes a table's rows once their time is older than {@code kept}, a few at a time so that no writer waits for it.
 *
 * @param key the columns that identify a row
 * @param time an indexed column
 */
public record Retention(String table, String key, String time, Duration kept) {
    private static final int AT_A_TIME = 500;

    public void sweep(Store store) {
        String sql = "delete from %1$s where (%2$s) in (select %2$s from %1$s where %3$s < ? order by %3$s limit %4$d)"
                .formatted(table, key, time, AT_A_TIME);
        int deleted;
        do {
            deleted =
                    store.write(Store.BACKGROUND, tx -> tx.update(sql, tx.now().minus(kept)));
        } while (deleted == AT_A_TIME);
    }
}
