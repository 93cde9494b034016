package dev.ropewalk.work;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.claims.ClaimedPaths;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole task, less any link to a task that the caller may not see. */
public record TaskView(
        String id,
        String title,
        Status status,
        long revision,
        int priority,
        @Nullable String description,
        List<String> acceptance,
        @Nullable Map<String, String> specs,
        List<String> paths,
        List<Check> checks,
        List<String> labels,
        @Nullable String workstream,
        @Nullable String parent,
        List<String> dependsOn,
        @Arg("Why an open task is not offered.") @Nullable List<Blocker> blockedBy,
        @Arg("Its id where it was imported from.") @Nullable String sourceId) {
    public static TaskView of(Tx tx, Caller caller, Task task, List<Dependency> dependencies, ClaimedPaths claimed) {
        Contract contract = Contract.of(tx, task);
        Long parent = task.parent();
        boolean showsParent = parent != null
                && (caller.workstreams().isEmpty()
                        || Tasks.visible(tx, caller, parent).isPresent());
        return new TaskView(
                task.name(),
                task.title(),
                task.status(),
                task.revision(),
                task.priority(),
                contract.description(),
                contract.acceptance(),
                contract.specs().isEmpty() ? null : contract.specs(),
                task.paths(),
                contract.checks(),
                task.labels(),
                task.workstream(),
                parent != null && showsParent ? TaskIds.name(parent) : null,
                dependencies.stream()
                        .filter(dependency -> caller.sees(dependency.workstream()))
                        .map(dependency -> TaskIds.name(dependency.id()))
                        .toList(),
                TaskSummary.of(task, claimed).blockedBy(),
                tx.one("select ref from imported_tasks where task_id = ?", row -> row.text("ref"), task.id())
                        .orElse(null));
    }

    /** For a reply that the contract would not fit in. */
    public TaskView outline() {
        return new TaskView(
                id,
                title,
                status,
                revision,
                priority,
                null,
                List.of(),
                null,
                List.of(),
                List.of(),
                labels,
                workstream,
                parent,
                dependsOn,
                blockedBy,
                sourceId);
    }
}
