package dev.ropewalk.work.review;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Heads;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stores deliveries. */
public final class Deliveries {
    private static final Pattern PULL_NUMBER =
            Pattern.compile("(?:[#!]?|.*/(?:pull|pulls|merge_requests|pull-requests)/)(\\d+)(?:[/?#].*)?");

    private Deliveries() {}

    public static Optional<Delivery> latest(Tx tx, Task task) {
        return task.deliveryId() == null ? Optional.empty() : Optional.of(load(tx, task.deliveryId()));
    }

    /** Oldest first. */
    public static List<Delivery> inReview(Tx tx, long project) {
        return tx.list(
                "select * from deliveries where project_id = ? and state = 'in_review' order by id",
                Delivery::read,
                project);
    }

    public static Delivery load(Tx tx, String id) {
        return tx.one("select * from deliveries where id = ?", Delivery::read, id)
                .orElseThrow();
    }

    /** The delivery with that id, or whose review has it, if the caller may see its task. */
    public static Delivery named(Tx tx, Caller caller, String id) {
        boolean byReview = id.startsWith("r_");
        Supplier<Problem> missing = () -> Problem.notFound(
                byReview ? "review" : "delivery", id, "`work.prepare` shows a task's, under `review`.");
        Delivery delivery = tx.one(
                        "select * from deliveries where " + (byReview ? "review_id" : "id") + " = ?",
                        Delivery::read,
                        id)
                .orElseThrow(missing);
        var _ = Tasks.owning(tx, caller, delivery.taskId(), missing);
        return delivery;
    }

    /** The same, if it is still in review. */
    static Delivery pending(Tx tx, Caller caller, String id) {
        Delivery delivery = named(tx, caller, id);
        if (delivery.state() == Delivery.State.IN_REVIEW) {
            return delivery;
        }
        Task task = Tasks.load(tx, delivery.taskId());
        Delivery.Verdict verdict = delivery.verdict();
        if (task.status().isClosed()) {
            throw Tasks.closed(task);
        }
        if (verdict != null && verdict.by() == null) {
            throw Problem.conflict(
                    "checks_failed",
                    "The delivery was returned. " + Texts.cut(String.valueOf(verdict.comment()), 1_000),
                    "Its author takes " + task.name() + " again, mends it and delivers a new head.");
        }
        throw Problem.conflict(
                        "review_closed",
                        "That delivery is no longer in review.",
                        "See where " + task.name() + " stands with `work.observe`.")
                .with("state", delivery.state());
    }

    public static void close(Tx tx, Delivery delivery, Delivery.State state) {
        tx.update("update deliveries set state = ?, closed_at = ? where id = ?", state, tx.now(), delivery.id());
        if (state != Delivery.State.ACCEPTED) {
            tx.update("update tasks set head = null, verified = 0, merged = 0 where id = ?", delivery.taskId());
        }
    }

    static Delivery decide(Tx tx, Delivery delivery, Delivery.@Nullable Verdict verdict) {
        tx.update(
                "update deliveries set verdict = ? where id = ?",
                verdict == null ? null : Json.text(verdict),
                delivery.id());
        return load(tx, delivery.id());
    }

    /** A merge of the old head says nothing of the new one. */
    static void moveHead(Tx tx, Delivery delivery, String head) {
        tx.update(
                "update deliveries set head = ?, base = null, merge_commit = null, merged_at = null where id = ?",
                Heads.stored(head),
                delivery.id());
        tx.update("update tasks set head = ?, merged = 0 where id = ?", Heads.stored(head), delivery.taskId());
    }

    /** What identifies a pull request, whether it was given as a URL, as {@code #12} or as a number. */
    static String pullNumber(String pullRequest) {
        Matcher number = PULL_NUMBER.matcher(pullRequest.strip());
        return number.matches() ? number.group(1) : pullRequest.strip();
    }
}
