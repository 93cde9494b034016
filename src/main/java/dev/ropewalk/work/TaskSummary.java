package dev.ropewalk.work;

import dev.ropewalk.core.Arg;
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
    public static TaskSummary of(Task task) {
        return new TaskSummary(
                task.name(),
                task.title(),
                task.status(),
                task.priority(),
                task.revision(),
                task.workstream(),
                task.labels().isEmpty() ? null : task.labels(),
                task.blocked() == 0 || task.status().isClosed() ? null : Blocker.of(task.blocked()),
                task.lease() == null ? null : task.lease().holder());
    }
}
