package dev.ropewalk.work;

import dev.ropewalk.core.Arg;
import dev.ropewalk.work.claims.ClaimedPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task in a list, or in a command's reply. */
public record TaskSummary(
        String id,
        String title,
        Status status,
        int priority,
        long revision,
        @Nullable String workstream,
        @Nullable List<String> labels,
        @Arg("Why an open task is not offered.") @Nullable List<Blocker> blockedBy,
        @Arg("The member who holds its claim.") @Nullable String holder) {
    /** As a command leaves it. */
    public static TaskSummary of(Task task) {
        return of(task, task.status().isClosed() ? List.of() : Blocker.of(task.blocked()));
    }

    /** For a reader, who also wants to know of claimed paths. */
    public static TaskSummary of(Task task, ClaimedPaths claimed) {
        boolean onlyPathsBlock =
                task.status() == Status.OPEN && task.blocked() == 0 && !claimed.areFree(task.id(), task.paths());
        return onlyPathsBlock ? of(task, List.of(Blocker.PATHS)) : of(task);
    }

    private static TaskSummary of(Task task, List<Blocker> blockers) {
        return new TaskSummary(
                task.name(),
                task.title(),
                task.status(),
                task.priority(),
                task.revision(),
                task.workstream(),
                task.labels().isEmpty() ? null : task.labels(),
                blockers.isEmpty() ? null : blockers,
                task.lease() == null ? null : task.lease().holder());
    }
}
