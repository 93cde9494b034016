package dev.ropewalk.work;

import dev.ropewalk.core.Json;
import dev.ropewalk.store.Tx;
import java.util.List;

/** A project's rules for accepting work. */
public record Settings(Policy acceptance, List<Check> checks, UnblockOn unblockOn, boolean autoFinalize) {
    private static final Settings DEFAULT = new Settings(Policy.INDEPENDENT, List.of(), UnblockOn.ACCEPTED, true);

    /** Whose approval a delivery needs. */
    public enum Policy {
        INDEPENDENT,
        PERSON,
        OWNER,
        CHECKS
    }

    /** When a task stops blocking those that wait for it. */
    public enum UnblockOn {
        ACCEPTED,
        MERGED,
        VERIFIED
    }

    public static Settings of(Tx tx, long project) {
        return tx.one(
                        "select settings from work_settings where project_id = ?",
                        row -> row.json("settings", Settings.class),
                        project)
                .orElse(DEFAULT);
    }

    public void save(Tx tx, long project) {
        tx.update(
                "insert into work_settings (project_id, settings) values (?, ?)"
                        + " on conflict (project_id) do update set settings = excluded.settings",
                project,
                Json.text(this));
    }

    boolean clears(Task task) {
        boolean accepted = task.status() == Status.ACCEPTED;
        return task.status() == Status.CANCELLED
                || switch (unblockOn) {
                    case ACCEPTED -> accepted;
                    // Work without a head has nothing to merge.
                    case MERGED -> task.merged() || (accepted && task.head() == null);
                    case VERIFIED -> accepted || task.verified();
                };
    }
}
