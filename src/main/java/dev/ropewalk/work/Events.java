package dev.ropewalk.work;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The ledger's permanent history. A project's writes take turns, so {@code seq} rises in the order of commits. */
public final class Events {
    /** The columns that {@link #read} needs, of {@code events e}. */
    public static final String COLUMNS =
            "e.seq, e.type, e.task_id, e.at, e.person, e.data, (select name from members where id = e.member_id) as member";

    /**
     * One thing that happened.
     *
     * @param member who did it; absent for what the hub did by itself
     * @param person whether a person did it, and not an agent
     */
    public record Event(
            long seq,
            String type,
            @Nullable String task,
            Instant at,
            @Nullable String member,
            boolean person,
            @Nullable ObjectNode data) {}

    private Events() {}

    /** Records an event of a task, and returns its {@code seq}. {@code data} is a record or a map. */
    public static long add(Tx tx, @Nullable Caller by, long task, String type, @Nullable Object data) {
        return insert(tx, by, TaskIds.project(task), task, type, data);
    }

    /** Records an event of the project as a whole. */
    public static long add(Tx tx, Caller by, String type, @Nullable Object data) {
        return insert(tx, by, by.projectId(), null, type, data);
    }

    /** Records what the hub itself noticed of the project as a whole. */
    public static void addOfHub(Tx tx, long project, String type, Object data) {
        insert(tx, null, project, null, type, data);
    }

    /** Records an event of the hub's, from whose {@code seq} the history goes on. */
    static void skipTo(Tx tx, long project, long seq, String type) {
        tx.update(
                "insert into events (project_id, seq, type, at, person) values (?, ?, ?, ?, 0)",
                project,
                Math.max(seq, last(tx, project) + 1),
                type,
                tx.now());
    }

    public static long last(Tx tx, long project) {
        return tx.number("select max(seq) as n from events where project_id = ?", project);
    }

    public static Event get(Tx tx, long project, long seq) {
        return tx.one(
                        "select " + COLUMNS + " from events e where e.project_id = ? and e.seq = ?",
                        Events::read,
                        project,
                        seq)
                .orElseThrow();
    }

    public static Event read(Row row) throws SQLException {
        Long task = row.numberOrNull("task_id");
        String data = row.textOrNull("data");
        return new Event(
                row.number("seq"),
                row.text("type"),
                task == null ? null : TaskIds.name(task),
                row.time("at"),
                row.textOrNull("member"),
                row.flag("person"),
                data == null ? null : Json.read(data, ObjectNode.class));
    }

    private static long insert(
            Tx tx, @Nullable Caller by, long project, @Nullable Long task, String type, @Nullable Object data) {
        long seq = last(tx, project) + 1;
        tx.update(
                "insert into events (project_id, seq, type, task_id, at, member_id, agent_id, person, data)"
                        + " values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                project,
                seq,
                type,
                task,
                tx.now(),
                by == null ? null : by.memberId(),
                by == null ? null : by.agentId(),
                by != null && by.isPerson(),
                data == null ? null : Json.text(data));
        tx.signal(Topics.ledger(project));
        return seq;
    }
}
