package dev.ropewalk.teams.attempts;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An attempt, for people. */
public record AttemptView(
        String id,
        Attempt.Kind kind,
        @Nullable String team,
        @Nullable String member,
        @Nullable String runtime,
        @Nullable String task,
        @Nullable String title,
        @Arg("Absent while it runs.") Attempt.@Nullable Outcome outcome,
        @Nullable String note,
        Attempt.Usage usage,
        Instant startedAt,
        @Nullable Instant endedAt) {

    /** Nothing if it is about work that the caller may not see. */
    public static Optional<AttemptView> of(Tx tx, Caller caller, Attempt attempt) {
        Task task = attempt.taskId() == null ? null : Tasks.load(tx, attempt.taskId());
        if (!caller.sees(task == null ? null : task.workstream())) {
            return Optional.empty();
        }
        return Optional.of(new AttemptView(
                attempt.id(),
                attempt.kind(),
                attempt.launchId() == null
                        ? null
                        : Launch.load(tx, attempt.launchId()).team(),
                attempt.teammate(),
                attempt.runtime(),
                task == null ? null : task.name(),
                task == null ? null : task.title(),
                attempt.outcome(),
                // A note may be the end of a transcript.
                caller.has(Scope.LOGS_READ) ? attempt.note() : null,
                attempt.usage(),
                attempt.startedAt(),
                attempt.endedAt()));
    }
}
