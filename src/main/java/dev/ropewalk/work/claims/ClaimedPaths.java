package dev.ropewalk.work.claims;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.RepoPaths;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Topics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The paths that a project's live claims hold, as seen in one transaction. */
public final class ClaimedPaths {
    private final Tx tx;
    private final long project;
    private final Map<String, List<Long>> holders = new HashMap<>();

    public ClaimedPaths(Tx tx, long project) {
        this.tx = tx;
        this.project = project;
    }

    /** Gives a claimed task other paths. */
    public static void replace(Tx tx, Caller caller, Task task, List<String> paths) {
        release(tx, task);
        Executions.active(tx, task).ifPresent(execution -> hold(tx, task, execution.paths()));
        new ClaimedPaths(tx, task.project()).requireFree(caller, task, paths);
        hold(tx, task, paths);
    }

    public boolean areFree(long task, List<String> paths) {
        return paths.stream().allMatch(path -> holderBeside(task, path).isEmpty());
    }

    void requireFree(Caller caller, Task task, List<String> paths) {
        for (String path : paths) {
            holderBeside(task.id(), path).ifPresent(id -> {
                String other = Tasks.visible(tx, caller, id).map(Task::name).orElse(null);
                throw Problem.conflict(
                                "scope_conflict",
                                Texts.quote(path) + " overlaps a path of " + requireNonNullElse(other, "another task")
                                        + ", which is claimed.",
                                "Take another task; this one is offered again when that claim ends.")
                        .with("path", path)
                        .with("task", other);
            });
        }
    }

    static void hold(Tx tx, Task task, List<String> paths) {
        for (String path : paths) {
            tx.update(
                    "insert into claim_paths (task_id, path, project_id) values (?, ?, ?) on conflict do nothing",
                    task.id(),
                    RepoPaths.prefix(path),
                    task.project());
        }
    }

    static void release(Tx tx, Task task) {
        if (tx.update("delete from claim_paths where task_id = ?", task.id()) > 0) {
            tx.signal(Topics.offers(task.project()));
        }
    }

    private Optional<Long> holderBeside(long task, String path) {
        return holders.computeIfAbsent(RepoPaths.prefix(path), this::overlapping).stream()
                .filter(id -> id != task)
                .findFirst();
    }

    /** Tasks that hold the path, a folder above it or something inside it. A list after "in" would cost SQLite a table. */
    private List<Long> overlapping(String prefix) {
        String held = "select task_id as n from claim_paths where project_id = ? and ";
        StringBuilder sql = new StringBuilder(held + "path >= ? and path < ?");
        List<Object> parameters =
                new ArrayList<>(List.of(project, prefix, prefix + Character.toString(Character.MAX_CODE_POINT)));
        for (int end = 0; end < prefix.length(); end = prefix.indexOf('/', end) + 1) {
            sql.append(" union all ").append(held).append("path = ?");
            parameters.addAll(List.of(project, prefix.substring(0, end)));
        }
        return tx.numbers(sql.toString(), parameters.toArray());
    }
}
