package dev.ropewalk.access;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import java.util.List;

/** The parts into which a project's work is divided, and to which a member may be limited. */
public final class Workstreams {
    private static final int MOST = 1_000;

    public record Workstream(String key, String name) {}

    private Workstreams() {}

    /** Those that the caller may see. */
    public static List<Workstream> visible(Tx tx, Caller caller) {
        return tx
                .list(
                        "select key, name from workstreams where project_id = ? order by key",
                        row -> new Workstream(row.text("key"), row.text("name")),
                        caller.projectId())
                .stream()
                .filter(workstream -> caller.sees(workstream.key()))
                .toList();
    }

    public static boolean exists(Tx tx, long project, String key) {
        return tx.exists("select 1 from workstreams where project_id = ? and key = ?", project, key);
    }

    public static void require(Tx tx, Caller caller, String key) {
        if (!caller.sees(key) || !exists(tx, caller.projectId(), key)) {
            throw Problem.notFound("workstream", key, "See `workstreams.list`, or make it with `workstream.create`.");
        }
    }

    public static void create(Tx tx, long project, Workstream workstream) {
        if (exists(tx, project, workstream.key())) {
            throw Problem.conflict(
                    "workstream_exists",
                    "The workstream " + Texts.quote(workstream.key()) + " already exists.",
                    "Use it, or choose another key.");
        }
        if (tx.number("select count(*) as n from workstreams where project_id = ?", project) >= MOST) {
            throw Problem.tooLarge("A project has at most " + MOST + " workstreams.", "Use labels for finer groups.");
        }
        tx.update(
                "insert into workstreams (project_id, key, name) values (?, ?, ?)",
                project,
                workstream.key(),
                workstream.name());
    }
}
