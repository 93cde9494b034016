package dev.ropewalk.core;

import org.jspecify.annotations.Nullable;

/** The task that one call turned out to be about, for its access record and its receipt. */
public final class Subject {
    private volatile @Nullable String task;
    private volatile @Nullable String workstream;
    private volatile @Nullable String command;
    private volatile @Nullable String only;

    /** Notes that the call is this command, and no query. */
    public void commands(String operation) {
        command = operation;
    }

    public @Nullable String command() {
        return command;
    }

    /** Lets the call be about that task alone. */
    public void confineTo(String task) {
        only = task;
    }

    public boolean admits(String task) {
        return only == null || task.equals(only);
    }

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
