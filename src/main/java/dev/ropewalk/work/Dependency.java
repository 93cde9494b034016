package dev.ropewalk.work;

import dev.ropewalk.store.Tx;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task that another waits for. */
public record Dependency(
        long id,
        String title,
        Status status,
        @Nullable String workstream,
        boolean clears,
        @Nullable String head) {
    public static final int MOST = 500;

    public static List<Dependency> of(Tx tx, long task) {
        return tx.list(
                "select t.id, t.title, t.status, t.workstream, t.clears, t.head from dependencies d"
                        + " join tasks t on t.id = d.on_id where d.task_id = ? and t.status <> 'staged' order by d.on_id",
                row -> new Dependency(
                        row.number("id"),
                        row.text("title"),
                        row.word("status", Status.class),
                        row.textOrNull("workstream"),
                        row.flag("clears"),
                        row.textOrNull("head")),
                task);
    }
}
