package dev.ropewalk.teams.attempts;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.TaskIds;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps what an attempt's key changes in the ledger to its own task. It may read all that a reader may. */
public final class Confinement {
    private static final Set<String> CREATING = Set.of("task.create", "task.create_many");

    /** Each of these is about one task. A command that is not listed is closed to attempts. */
    private static final Pattern ON_A_TASK =
            Pattern.compile("work\\.take|task\\.comment|(session|claim|execution|wait|delivery|review)\\..*");

    private Confinement() {}

    public static void apply(Tx tx, Caller caller) {
        String command = caller.subject().command();
        if (caller.identity().kind() != CredentialKind.ATTEMPT || command == null) {
            return;
        }
        Attempt attempt = Attempts.get(tx, caller.projectId(), caller.agentId());
        if (attempt.leads() && CREATING.contains(command)) {
            return;
        }
        if (attempt.taskId() == null || !ON_A_TASK.matcher(command).matches()) {
            throw Problem.forbidden(
                    "An attempt's key changes only its own task, and only a lead's creates tasks; it cannot call "
                            + command + ".",
                    "Say what else needs doing in a comment, or in your delivery's summary.");
        }
        caller.subject().confineTo(TaskIds.name(attempt.taskId()));
    }
}
