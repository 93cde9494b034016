package dev.ropewalk.work;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds tasks, and changes their status. A row whose status is {@code staged} belongs to an unfinished import. */
public final class Tasks {
    private static final Pattern OWN_ID = Pattern.compile("[Tt]-(\\d{1,9})");
    private static final Pattern NUMBER = Pattern.compile("#?(\\d{1,9})");

    private Tasks() {}

    /** A task that is known to exist, whoever is asking. */
    public static Task load(Tx tx, long id) {
        return row(tx, id).orElseThrow();
    }

    /** The task that the call is about. */
    public static Task named(Tx tx, Caller caller, String name) {
        return about(caller, other(tx, caller, name));
    }

    /** A task that the call only refers to, such as a dependency. */
    public static Task other(Tx tx, Caller caller, String name) {
        return find(tx, caller, name)
                .orElseThrow(() ->
                        Problem.notFound("task", name, "Check the id, or search the tasks for it (`work.search`)."));
    }

    /** The task of a session, delivery or the like, which is as hidden as its task is. */
    public static Task owning(Tx tx, Caller caller, long id, Supplier<Problem> hidden) {
        return about(caller, visible(tx, caller, id).orElseThrow(hidden));
    }

    public static Optional<Task> visible(Tx tx, Caller caller, long id) {
        return row(tx, id).filter(task -> task.project() == caller.projectId() && caller.sees(task.workstream()));
    }

    /** By its own id first, then by a source's, then by its bare number. */
    public static Optional<Task> find(Tx tx, Caller caller, String name) {
        String given = name.strip();
        return numbered(tx, caller, OWN_ID.matcher(given))
                .or(() -> tx.one(
                                "select task_id from task_aliases where project_id = ? and alias = ?",
                                row -> row.number("task_id"),
                                caller.projectId(),
                                given.toLowerCase(Locale.ROOT))
                        .flatMap(id -> row(tx, id)))
                .or(() -> numbered(tx, caller, NUMBER.matcher(given)))
                .filter(task -> caller.sees(task.workstream()));
    }

    public static Task about(Caller caller, Task task) {
        caller.subject().note(task.name(), task.workstream());
        if (!caller.subject().admits(task.name())) {
            throw Problem.forbidden(
                    "An attempt's key changes only its own task, not " + task.name() + ".",
                    "Work on the task that you were started for.");
        }
        return task;
    }

    /** Changes the status. One that bears on the task's dependents is followed by {@link Readiness#spread}. */
    public static void move(Tx tx, Task task, Status to) {
        tx.update("update tasks set status = ?, moved_at = ?, offered_to = null where id = ?", to, tx.now(), task.id());
        Counts.add(tx, task.project(), task.workstream(), task.labels(), task.status(), -1);
        Counts.add(tx, task.project(), task.workstream(), task.labels(), to, 1);
        if (to == Status.OPEN) {
            tx.signal(Topics.offers(task.project()));
        }
    }

    public static Problem closed(Task task) {
        return Problem.conflict(
                        "task_closed",
                        task.name() + " is " + task.status().word().replace('_', ' ') + ".",
                        "Find other work with `work.next`."
                                + (task.status().isClosed() ? " A planner can `task.reopen` it." : ""))
                .with("status", task.status());
    }

    private static Optional<Task> numbered(Tx tx, Caller caller, Matcher number) {
        return number.matches()
                ? row(tx, TaskIds.of(caller.projectId(), Long.parseLong(number.group(1))))
                : Optional.empty();
    }

    private static Optional<Task> row(Tx tx, long id) {
        return tx.one(
                "select " + Task.COLUMNS + " from tasks t where t.id = ? and t.status <> 'staged'", Task::read, id);
    }
}
