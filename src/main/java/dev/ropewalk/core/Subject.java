package dev.ropewalk.core;

import org.jspecify.annotations.Nullable;

/** The task that one call turned out to be about, for its access record and its receipt. */
public final class Subject {
    private volatile @Nullable String task;
    private volatile @Nullable String workstream;

    /** Notes the task, unless one was noted before: later ones are only its dependencies or parent. */
    public void note(String task, @Nullable String workstream) {
        if (this.task == null) {
            this.task = task;
            this.workstream = workstream;
        }
    }

    public @Nullable String task() {
        return task;
    }

    public @Nullable String workstream() {
        return workstream;
    }
}
