package dev.ropewalk.work.plan;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.RepoPaths;
import dev.ropewalk.work.Task;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a planner decides about a task, but for its dependencies. */
public record Draft(
        Contract contract,
        int priority,
        List<String> labels,
        @Nullable String workstream,
        @Nullable Long parent) {
    public static final int USUAL_PRIORITY = 2;

    public Draft {
        labels = labels.stream().map(String::strip).distinct().toList();
    }

    public static Draft titled(String title) {
        return new Draft(
                new Contract(title, null, List.of(), Map.of(), List.of(), List.of()),
                USUAL_PRIORITY,
                List.of(),
                null,
                null);
    }

    public static Draft of(Tx tx, Task task) {
        return new Draft(Contract.of(tx, task), task.priority(), task.labels(), task.workstream(), task.parent());
    }

    /** With the fields that were given, of those that need no look-up. */
    public Draft with(@Nullable String title, Fields fields) {
        var changed = new Contract(
                requireNonNullElse(title, contract.title()).strip(),
                fields.description() == null ? contract.description() : fields.description(),
                requireNonNullElse(fields.acceptance(), contract.acceptance()),
                requireNonNullElse(fields.specs(), contract.specs()),
                fields.paths() == null ? contract.paths() : RepoPaths.normalized(fields.paths()),
                Check.complete(requireNonNullElse(fields.checks(), contract.checks())));
        return new Draft(
                changed.withinLimit(),
                requireNonNullElse(fields.priority(), priority),
                requireNonNullElse(fields.labels(), labels),
                fields.workstream() == null ? workstream : fields.workstream(),
                parent);
    }

    public Draft placed(@Nullable String inWorkstream, @Nullable Long underParent) {
        return new Draft(contract, priority, labels, inWorkstream, underParent);
    }
}
