package dev.ropewalk.work.review;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the reply of every command on a delivery. */
public final class Standings {
    /** Where a delivery stands after a command. */
    public record Outcome(
            String deliveryId,
            String reviewId,
            String reviewUrl,
            TaskSummary task,

            @Arg("What it still needs, while it is in review.") @Nullable
            List<String> missing,

            @Arg("Why it was returned, or why nobody can accept it and the ways out.") @Nullable
            String next) {}

    private final Addresses addresses;

    public Standings(Addresses addresses) {
        this.addresses = addresses;
    }

    Outcome of(Tx tx, Caller caller, String deliveryId, Task task) {
        Delivery delivery = Deliveries.load(tx, deliveryId);
        List<String> missing = null;
        String next = null;
        if (delivery.state() == Delivery.State.IN_REVIEW) {
            Policy policy = Policy.of(tx, task, delivery);
            missing = policy.missing();
            next = missing.isEmpty()
                    ? "A planner accepts it with delivery.finalize."
                    : policy.deadEnd(tx, task).orElse(null);
        } else if (delivery.verdict() != null && delivery.verdict().by() == null) {
            next = delivery.verdict().comment() + "\nIt was returned: take " + task.name()
                    + " again, mend it and deliver a new head.";
        }
        return new Outcome(
                delivery.id(),
                delivery.reviewId(),
                addresses.page(caller.projectKey(), "/reviews/" + delivery.reviewId()),
                TaskSummary.of(task),
                missing,
                next);
    }
}
