package dev.ropewalk.work;

import dev.ropewalk.store.Tx;

/** The result of an operation that changed one task. */
public record TaskReply(TaskSummary task) {
    public static TaskReply of(Tx tx, Task changed) {
        return new TaskReply(TaskSummary.of(Tasks.load(tx, changed.id())));
    }
}
