package dev.ropewalk.work.read;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.claims.Checkpoints;
import dev.ropewalk.work.claims.ClaimedPaths;
import dev.ropewalk.work.claims.Execution;
import dev.ropewalk.work.claims.Executions;
import dev.ropewalk.work.claims.Sessions;
import dev.ropewalk.work.claims.Waits;
import dev.ropewalk.work.review.Deliveries;
import dev.ropewalk.work.review.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a task stands for one caller: all that guidance is drawn from. */
record Situation(
        Task task,
        boolean mine,
        @Nullable Execution execution,
        List<Waits.Wait> waits,
        Checkpoints.@Nullable Checkpoint checkpoint,
        @Nullable Policy review,
        ClaimedPaths claimed) {
    static Situation of(Tx tx, Caller caller, Task task) {
        Task.Lease lease = task.lease();
        boolean mine = lease != null
                && lease.holderId().equals(caller.memberId())
                && Sessions.find(tx, lease.sessionId())
                        .filter(session -> session.agentId().equals(caller.agentId()))
                        .isPresent();
        return new Situation(
                task,
                mine,
                Executions.active(tx, task).orElse(null),
                Waits.open(tx, task),
                Checkpoints.latest(tx, task).orElse(null),
                Deliveries.latest(tx, task)
                        .map(delivery -> Policy.of(tx, task, delivery))
                        .orElse(null),
                new ClaimedPaths(tx, task.project()));
    }
}
