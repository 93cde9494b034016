package dev.ropewalk.evals;

import dev.ropewalk.core.Json;
import dev.ropewalk.store.Tx;
import java.util.Optional;

/** What an admin has set for a project's evals. */
public final class Settings {
    private Settings() {}

    public static <T> Optional<T> get(Tx tx, long project, String name, Class<T> type) {
        return tx.one(
                "select value from eval_settings where project_id = ? and name = ?",
                row -> row.json("value", type),
                project,
                name);
    }

    public static void put(Tx tx, long project, String name, Object value) {
        tx.update(
                "insert into eval_settings (project_id, name, value) values (?, ?, ?)"
                        + " on conflict (project_id, name) do update set value = excluded.value",
                project,
                name,
                Json.text(value));
    }
}
