package dev.ropewalk.work;

import dev.ropewalk.store.Tx;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Keeps each task's {@link Blocker} bits true as tasks change, so that finding work reads an index and nothing else. */
public final class Readiness {
    private static final int INHERITED = Blocker.DEPENDENCIES.bit() | Blocker.ANCESTOR_DEPENDENCIES.bit();
    private static final String BITS = """
            select t.blocked as was,
                case when exists (select 1 from dependencies d join tasks o on o.id = d.on_id
                    where d.task_id = t.id and o.clears = 0) then 1 else 0 end
                + case when exists (select 1 from tasks p where p.id = t.parent and (p.blocked & 3) <> 0) then 2 else 0 end
                + case when exists (select 1 from tasks c where c.parent = t.id and c.clears = 0) then 4 else 0 end
                + case when exists (select 1 from waits w
                    where w.project_id = t.project_id and w.task_id = t.id and w.closed_at is null) then 8 else 0 end
                + case when exists (select 1 from executions e where e.id = t.execution_id and e.state = 'unknown')
                    then 16 else 0 end as bits
            from tasks t where t.id = ?""";

    private record Change(int was, int now) {}

    private Readiness() {}

    /** Works out one task's bits again, and those of the descendants that inherit a change. */
    public static void refresh(Tx tx, long task) {
        Deque<Long> pending = new ArrayDeque<>(List.of(task));
        while (!pending.isEmpty()) {
            long id = pending.remove();
            Change change = tx.one(BITS, row -> new Change(row.integer("was"), row.integer("bits")), id)
                    .orElseThrow();
            if (change.was() != change.now()) {
                tx.update("update tasks set blocked = ? where id = ?", change.now(), id);
                if (change.now() == 0) {
                    tx.signal(Topics.offers(TaskIds.project(id)));
                }
                if (((change.was() & INHERITED) == 0) != ((change.now() & INHERITED) == 0)) {
                    pending.addAll(tx.numbers("select id as n from tasks where parent = ?", id));
                }
            }
        }
    }

    /** Passes a change in a task's result on to its dependents and its parent. Returns the task as it now is. */
    public static Task spread(Tx tx, long id) {
        Task task = Tasks.load(tx, id);
        boolean clears = Settings.of(tx, task.project()).clears(task);
        if (clears == task.clears()) {
            return task;
        }
        tx.update("update tasks set clears = ? where id = ?", clears, id);
        tx.numbers("select task_id as n from dependencies where on_id = ?", id)
                .forEach(dependent -> refresh(tx, dependent));
        if (task.parent() != null) {
            refresh(tx, task.parent());
        }
        return Tasks.load(tx, id);
    }
}
