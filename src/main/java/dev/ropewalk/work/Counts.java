package dev.ropewalk.work;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many tasks there are of each status, label and workstream, so that no total counts rows. */
public final class Counts {
    private Counts() {}

    public static void add(
            Tx tx, long project, @Nullable String workstream, List<String> labels, Status status, long change) {
        add(tx, project, workstream, "", status, change);
        labels.forEach(label -> add(tx, project, workstream, label, status, change));
    }

    /** Of the tasks in those workstreams, or in all if none is given. */
    public static Map<Status, Long> byStatus(Tx tx, long project, List<String> workstreams, @Nullable String label) {
        Where where = new Where("project_id = ? and label = ?", project, requireNonNullElse(label, ""))
                .andAmong("workstream", workstreams);
        Map<Status, Long> counts = new EnumMap<>(Status.class);
        tx.list(
                        "select status, sum(n) as n from task_counts where " + where.sql() + " group by status",
                        row -> Map.entry(row.word("status", Status.class), row.number("n")),
                        where.parameters())
                .forEach(count -> counts.put(count.getKey(), count.getValue()));
        return counts;
    }

    private static void add(
            Tx tx, long project, @Nullable String workstream, String label, Status status, long change) {
        tx.update(
                "insert into task_counts (project_id, label, workstream, status, n) values (?, ?, ?, ?, ?)"
                        + " on conflict (project_id, label, workstream, status) do update set n = task_counts.n + excluded.n",
                project,
                label,
                requireNonNullElse(workstream, ""),
                status,
                change);
    }
}
