package dev.ropewalk.work.review;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.ContextHash;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Evidence;
import dev.ropewalk.work.Heads;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.claims.Executions;
import dev.ropewalk.work.claims.Held;
import dev.ropewalk.work.claims.Leases;
import dev.ropewalk.work.claims.Obstacles;
import dev.ropewalk.work.claims.Sessions;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an author does with a delivery. */
public final class Delivering {
    public record Submit(
            String sessionId,
            @Arg(Held.FENCE_DOC) long fence,
            @Arg(max = 8_000) String summary,

            @Arg(value = Heads.DOC, hint = "Commit id", pattern = Heads.PATTERN) @Nullable
            String head,

            @Arg(value = "Its URL or number.", max = 500, orNumber = true) @Nullable
            String pullRequest,

            @Arg(items = Evidence.MOST) @Nullable List<Evidence> evidence) {}

    public record Update(
            String deliveryId,

            @Arg(value = Heads.DOC, pattern = Heads.PATTERN) @Nullable
            String head,

            @Arg(value = "Replaces the evidence.", items = Evidence.MOST) @Nullable
            List<Evidence> evidence) {}

    public record DeliveryRef(String deliveryId) {}

    private final Standings standings;
    private final ObjLongConsumer<Tx> onNewHead;

    public Delivering(Standings standings, ObjLongConsumer<Tx> onNewHead) {
        this.standings = standings;
        this.onNewHead = onNewHead;
    }

    @Op(
            name = "delivery.submit_and_request_review",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            hint = "ends your session",
            doc = "Hands the work in for review, releases the claim and ends the session. Research has no head.")
    public Standings.Outcome submit(Tx tx, Caller caller, Submit request) {
        Held held = Held.under(
                tx, caller, request.sessionId(), request.fence(), task -> Obstacles.toProceeding(tx, caller, task));
        Task task = held.task();
        String id = Ids.next("d");
        String head = Heads.stored(request.head());
        List<Evidence> evidence = Stream.concat(
                        about(head, request.evidence()).stream(), Executions.evidenceOf(tx, held.session()).stream())
                .distinct()
                .limit(Evidence.MOST)
                .toList();
        tx.update(
                "insert into deliveries (id, project_id, task_id, member_id, state, summary, head, pull_request, pull_number,"
                        + " evidence, context_changed, review_id, created_at) values (?, ?, ?, ?, 'in_review', ?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                task.project(),
                task.id(),
                caller.memberId(),
                request.summary(),
                head,
                request.pullRequest(),
                request.pullRequest() == null ? null : Deliveries.pullNumber(request.pullRequest()),
                Json.text(evidence),
                !ContextHash.of(tx, task).equals(held.session().contextHash()),
                Ids.next("r"),
                tx.now());
        Leases.end(tx, task);
        Sessions.endAll(tx, task);
        tx.update("update tasks set delivery_id = ?, head = ? where id = ?", id, head, task.id());
        Tasks.move(tx, task, Status.IN_REVIEW);
        if (head != null) {
            onNewHead.accept(tx, task.project());
        }
        Events.add(
                tx,
                caller,
                task.id(),
                "delivery.submitted",
                Json.object().put("delivery_id", id).put("head", head).put("summary", request.summary()));
        return standings.of(tx, caller, id, Acceptance.settle(tx, caller, Deliveries.load(tx, id)));
    }

    @Op(
            name = "delivery.update",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Gives your delivery a new head or new evidence. A change voids its approval.")
    public Standings.Outcome update(Tx tx, Caller caller, Update request) {
        Delivery delivery = own(tx, caller, request.deliveryId());
        boolean moved = request.head() != null && !Heads.same(request.head(), delivery.head());
        String head = moved ? Heads.stored(request.head()) : delivery.head();
        List<Evidence> evidence = request.evidence() == null ? delivery.evidence() : about(head, request.evidence());
        if (!moved && evidence.equals(delivery.evidence())) {
            return standings.of(tx, caller, delivery.id(), Tasks.load(tx, delivery.taskId()));
        }
        if (moved) {
            Deliveries.moveHead(tx, delivery, requireNonNull(head));
            onNewHead.accept(tx, caller.projectId());
        }
        tx.update("update deliveries set evidence = ? where id = ?", Json.text(evidence), delivery.id());
        Events.add(
                tx,
                caller,
                delivery.taskId(),
                "delivery.updated",
                Json.object().put("delivery_id", delivery.id()).put("head", head));
        Task task = Acceptance.reconsider(tx, caller, delivery, moved ? "the head changed" : "the evidence changed");
        return standings.of(tx, caller, delivery.id(), task);
    }

    @Op(
            name = "delivery.withdraw",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Takes your delivery back. The task opens again, offered to you first.")
    public Standings.Outcome withdraw(Tx tx, Caller caller, DeliveryRef request) {
        Delivery delivery = own(tx, caller, request.deliveryId());
        Deliveries.close(tx, Deliveries.decide(tx, delivery, null), Delivery.State.WITHDRAWN);
        Events.add(tx, caller, delivery.taskId(), "delivery.withdrawn", new DeliveryRef(delivery.id()));
        return standings.of(tx, caller, delivery.id(), Acceptance.reopen(tx, delivery));
    }

    private static Delivery own(Tx tx, Caller caller, String id) {
        if (!Deliveries.named(tx, caller, id).authorId().equals(caller.memberId())) {
            throw Problem.forbidden(
                    "Only its author changes a delivery.", "A reviewer can return it with `review.decide`.");
        }
        return Deliveries.pending(tx, caller, id);
    }

    private static List<Evidence> about(@Nullable String head, @Nullable List<Evidence> evidence) {
        return requireNonNullElse(evidence, List.<Evidence>of()).stream()
                .map(item -> item.orAbout(head))
                .toList();
    }
}
