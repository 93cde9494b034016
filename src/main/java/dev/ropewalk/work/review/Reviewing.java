package dev.ropewalk.work.review;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Member;
import dev.ropewalk.access.Memberships;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Heads;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import org.jspecify.annotations.Nullable;

/** Asks for reviews, decides them, and accepts deliveries. */
public final class Reviewing {
    public record Open(
            String deliveryId, @Arg(Member.DOC) @Nullable String reviewer) {}

    public record Decide(
            String reviewId,

            @Arg(value = "The head that you reviewed; required if the delivery has one.", pattern = Heads.PATTERN)
            @Nullable
            String head,

            Delivery.Decision decision,
            @Arg(max = 8_000) @Nullable String comment) {}

    private final Standings standings;

    public Reviewing(Standings standings) {
        this.standings = standings;
    }

    @Op(
            name = "review.open",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.WORK_REVIEW, Scope.WORK_PLAN},
            tool = Tools.COMMAND_TOOL,
            doc = "Asks again for a delivery's review: of anybody, or of one member, who alone is then offered it.")
    public Standings.Outcome open(Tx tx, Caller caller, Open request) {
        Delivery delivery = Deliveries.pending(tx, caller, request.deliveryId());
        if (!delivery.authorId().equals(caller.memberId()) && !caller.has(Scope.WORK_PLAN)) {
            caller.require(Scope.WORK_REVIEW, "ask for a review of another member's delivery");
        }
        Task task = Tasks.load(tx, delivery.taskId());
        Member asked = request.reviewer() == null
                ? null
                : able(tx, caller, Policy.of(tx, task, delivery), task, request.reviewer());
        tx.update("update deliveries set reviewer = ? where id = ?", asked == null ? null : asked.id(), delivery.id());
        Events.add(
                tx,
                caller,
                task.id(),
                "review.opened",
                Json.object()
                        .put("review_id", delivery.reviewId())
                        .put("reviewer", asked == null ? null : asked.name()));
        return standings.of(
                tx, caller, delivery.id(), Acceptance.reconsider(tx, caller, delivery, "another review was asked for"));
    }

    @Op(
            name = "review.decide",
            kind = COMMAND,
            scope = Scope.WORK_REVIEW,
            tool = Tools.COMMAND_TOOL,
            hint = "read work.prepare first",
            doc =
                    "Approves a delivery, or returns it to its author. It is accepted as soon as the project's policy is met.")
    public Standings.Outcome decide(Tx tx, Caller caller, Decide request) {
        Delivery delivery = Deliveries.pending(tx, caller, request.reviewId());
        var verdict =
                new Delivery.Verdict(request.decision(), Delivery.Decider.of(caller), request.comment(), tx.now());
        if (request.decision() == Delivery.Decision.APPROVE) {
            requireIndependent(
                    tx, Policy.of(tx, Tasks.load(tx, delivery.taskId()), delivery), Delivery.Decider.of(caller));
        }
        requireHead(delivery, request.head());
        if (request.decision() == Delivery.Decision.RETURN) {
            return standings.of(tx, caller, delivery.id(), Acceptance.giveBack(tx, caller, delivery, verdict));
        }
        Events.add(
                tx,
                caller,
                delivery.taskId(),
                "review.approved",
                Json.object()
                        .put("review_id", delivery.reviewId())
                        .put("head", delivery.head())
                        .put("comment", request.comment()));
        return standings.of(
                tx, caller, delivery.id(), Acceptance.settle(tx, caller, Deliveries.decide(tx, delivery, verdict)));
    }

    @Op(
            name = "delivery.finalize",
            kind = COMMAND,
            scope = Scope.WORK_PLAN,
            tool = Tools.COMMAND_TOOL,
            doc =
                    "Accepts a delivery whose policy is met, where `auto_finalize` is off. Otherwise it says what is missing.")
    public Standings.Outcome finish(Tx tx, Caller caller, Delivering.DeliveryRef request) {
        Delivery delivery = Deliveries.named(tx, caller, request.deliveryId());
        Task task = delivery.state() == Delivery.State.ACCEPTED
                ? Tasks.load(tx, delivery.taskId())
                : Acceptance.settle(tx, caller, Deliveries.pending(tx, caller, delivery.id()), true);
        return standings.of(tx, caller, delivery.id(), task);
    }

    private static Member able(Tx tx, Caller caller, Policy policy, Task task, String name) {
        Member member = Memberships.get(tx, caller.projectId(), name);
        requireIndependent(tx, policy, new Delivery.Decider(member.id(), true, true));
        if (!member.role().scopes().contains(Scope.WORK_REVIEW) || !member.sees(task.workstream())) {
            throw Problem.invalidField(
                    "reviewer",
                    "may not review this task",
                    "Name a reviewer, maintainer or admin who sees its workstream.");
        }
        return member;
    }

    private static void requireIndependent(Tx tx, Policy policy, Delivery.Decider decider) {
        policy.objectionTo(tx, decider).ifPresent(objection -> {
            String waysOut = policy.deadEnd(tx, Tasks.load(tx, policy.delivery().taskId()))
                    .orElse("Leave it to a member or person who may approve it.");
            throw Problem.conflict("not_independent", objection, waysOut);
        });
    }

    private static void requireHead(Delivery delivery, @Nullable String reviewed) {
        if (reviewed == null && delivery.head() != null) {
            throw Problem.invalidField(
                    "head", "is required, as this delivery has one", "Give the commit that you reviewed.");
        }
        if (!Heads.same(reviewed, delivery.head())) {
            throw Problem.conflict(
                            "head_changed",
                            "The delivery's head is " + requireNonNullElse(delivery.head(), "absent") + ", not "
                                    + reviewed + ".",
                            "Review what is there now, then decide with that head.")
                    .with("head", delivery.head());
        }
    }
}
