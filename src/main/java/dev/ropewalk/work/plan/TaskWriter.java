package dev.ropewalk.work.plan;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.Cycles;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stores a draft in every table that holds part of it. Counts, readiness and events are for the caller. */
public final class TaskWriter {
    private TaskWriter() {}

    /** {@code status} is a {@link Status}'s word, or {@code staged}. */
    public static void insert(Tx tx, long id, Draft draft, String status, String creator) {
        Contract contract = draft.contract();
        tx.update(
                "insert into tasks (id, project_id, title, status, priority, workstream, parent, labels, paths, revision,"
                        + " creator, contract_hash, specs_hash, created_at, moved_at) values (?, ?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?, ?, ?, ?)",
                id,
                TaskIds.project(id),
                contract.title(),
                status,
                draft.priority(),
                draft.workstream(),
                draft.parent(),
                Json.text(draft.labels()),
                Json.text(contract.paths()),
                creator,
                contract.hash(),
                contract.specsHash(),
                tx.now(),
                tx.now());
        writeTexts(tx, id, draft);
    }

    /** Replaces a task's fields, under a new revision. */
    public static void update(Tx tx, Task old, Draft draft) {
        Contract contract = draft.contract();
        tx.update(
                "update tasks set title = ?, priority = ?, workstream = ?, parent = ?, labels = ?, paths = ?,"
                        + " contract_hash = ?, specs_hash = ?, revision = revision + 1 where id = ?",
                contract.title(),
                draft.priority(),
                draft.workstream(),
                draft.parent(),
                Json.text(draft.labels()),
                Json.text(contract.paths()),
                contract.hash(),
                contract.specsHash(),
                old.id());
        old.labels()
                .forEach(
                        label -> tx.update("delete from task_labels where label = ? and task_id = ?", label, old.id()));
        writeTexts(tx, old.id(), draft);
    }

    public static void link(Tx tx, long id, Collection<Long> dependencies) {
        tx.updateEach(
                "insert into dependencies (task_id, on_id) values (?, ?)",
                dependencies.stream()
                        .distinct()
                        .<@Nullable Object[]>map(on -> new @Nullable Object[] {id, on})
                        .toList());
    }

    /** Refuses links that make the tasks wait for themselves. */
    static void requireNoCycle(Tx tx, Caller caller, Collection<Long> changed, Map<Long, String> unsavedNames) {
        List<Long> loop = Cycles.through(tx, changed);
        if (!loop.isEmpty()) {
            List<String> path = loop.stream()
                    .limit(200)
                    .map(id -> unsavedNames.containsKey(id)
                            ? requireNonNull(unsavedNames.get(id))
                            : Tasks.visible(tx, caller, id).map(Task::name).orElse("(hidden)"))
                    .toList();
            throw Problem.conflict(
                            "dependency_cycle",
                            "These tasks would wait for each other: " + String.join(" > ", path) + ".",
                            "Drop one of the links. A parent waits for its children, and a child for its parent's dependencies.")
                    .with("path", path);
        }
    }

    private static void writeTexts(Tx tx, long id, Draft draft) {
        Contract contract = draft.contract();
        tx.update(
                "insert into task_texts (task_id, description, acceptance, specs, checks) values (?, ?, ?, ?, ?)"
                        + " on conflict (task_id) do update set description = excluded.description,"
                        + " acceptance = excluded.acceptance, specs = excluded.specs, checks = excluded.checks",
                id,
                contract.description(),
                Json.text(contract.acceptance()),
                Json.text(contract.specs()),
                Json.text(contract.checks()));
        draft.labels().forEach(label -> tx.update("insert into task_labels (label, task_id) values (?, ?)", label, id));
        Words.index(tx, id, contract, draft.labels());
    }
}
