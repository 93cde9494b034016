package dev.ropewalk.work.transfer;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.TaskIds;

/** Keeps agents from an imported task that has the label {@value #LABEL}, by a question that it is asked only once. */
public final class Holds {
    public static final String LABEL = "on-hold";

    /** Begins the id of such a question, by which `work.attention` leaves it out. The task's id follows. */
    private static final String ID = "hold";

    private static final String QUESTION = "It was on hold where it came from. Answer when agents may take it.";
    private static final String IMPORTED = "task_id in (select task_id from import_items where project_id = ?)";

    private Holds() {}

    /** Brings the questions into line with the labels that the import has left. */
    static void apply(Tx tx, Caller importer) {
        long project = importer.projectId();
        tx.update(
                "insert into waits (id, project_id, task_id, member_id, question, opened_at) select '" + ID
                        + "' || t.id, t.project_id, t.id, ?, ?, ? from task_labels l cross join tasks t where t.id = l.task_id"
                        + " and l.label = ? and l.task_id > ? and l.task_id < ? and t.status = 'open' and t.fence = 0 and l."
                        + IMPORTED + " on conflict do nothing",
                importer.memberId(),
                QUESTION,
                tx.now(),
                LABEL,
                TaskIds.of(project, 0),
                TaskIds.of(project + 1, 0),
                project);
        // No other task inherits this bit, so one statement does for them all.
        tx.update(
                "update tasks set blocked = blocked | ? where id in (select task_id from waits where project_id = ? and closed_at is null)",
                Blocker.WAIT.bit(),
                project);
        for (long task : tx.numbers(
                "select task_id as n from waits w where project_id = ? and closed_at is null and id = '" + ID
                        + "' || task_id"
                        + " and not exists (select 1 from task_labels l join tasks t on t.id = l.task_id"
                        + " where l.label = ? and l.task_id = w.task_id and t.status = 'open') and " + IMPORTED,
                project,
                LABEL,
                project)) {
            tx.update("delete from waits where id = ?", ID + task);
            Readiness.refresh(tx, task);
        }
    }
}
