package dev.ropewalk.work.review;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Topics;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the hub's own checks judged. Each is a row until it is answered, so a crash or another node only delays it. */
public final class HubChecks {
    private static final Logger LOG = LoggerFactory.getLogger(HubChecks.class);
    private static final int AT_ONCE = 2;
    /** Longer than a judgment can take. */
    private static final Duration TURN = Duration.ofMinutes(2);

    private record Due(long project, String delivery, String fingerprint, AcceptanceCheck.Question question) {}

    private final Store store;
    private final AcceptanceCheck judge;
    private final Semaphore free = new Semaphore(AT_ONCE);

    public HubChecks(Store store, AcceptanceCheck judge) {
        this.store = store;
        this.judge = judge;
    }

    /** The result so far. Editing the check, the head or the policy asks a new question. */
    static CheckResult resultOf(Tx tx, Delivery delivery, AcceptanceCheck.Question question) {
        return tx.one(
                        "select result from hub_checks where delivery_id = ? and fingerprint = ?",
                        row -> row.json("result", CheckResult.class),
                        delivery.id(),
                        fingerprint(question))
                .orElse(CheckResult.unjudged(question.check()));
    }

    static void ask(Tx tx, Delivery delivery, AcceptanceCheck.Question question) {
        tx.update(
                "insert into hub_checks (delivery_id, fingerprint, project_id, question, result, due_at)"
                        + " values (?, ?, ?, ?, ?, ?) on conflict do nothing",
                delivery.id(),
                fingerprint(question),
                TaskIds.project(delivery.taskId()),
                Json.text(question),
                Json.text(CheckResult.unjudged(question.check())),
                tx.now());
    }

    /** A Run has completed. All Runs of a head count, so no benchmark check stands until it has been judged again. */
    public static void reopenEvals(Tx tx, long project) {
        tx
                .list(
                        "select h.* from deliveries d cross join hub_checks h"
                                + " where d.project_id = ? and d.state = 'in_review' and h.delivery_id = d.id",
                        HubChecks::read,
                        project)
                .stream()
                .filter(due -> due.question().check().type() == Check.Type.EVAL)
                .forEach(due -> save(
                        tx, due, CheckResult.pending(due.question().check(), "A new Run is being counted."), tx.now()));
    }

    /** Starts to judge those that are due, as far as there is room. */
    public void judgeDue() {
        for (Due due : store.read(tx -> tx.list(
                "select * from hub_checks where due_at <= ? order by due_at limit 50", HubChecks::read, tx.now()))) {
            free.acquireUninterruptibly();
            Thread.ofVirtual().name("check").start(() -> {
                try {
                    claim(due).ifPresent(turn -> answer(due, turn));
                } catch (RuntimeException e) {
                    LOG.warn("Could not judge a check of {}; it will be tried again", due.delivery(), e);
                } finally {
                    free.release();
                }
            });
        }
    }

    /** The end of this node's turn, if it got one. */
    private Optional<Instant> claim(Due due) {
        return store.write(due.project(), tx -> {
            Delivery delivery = Deliveries.load(tx, due.delivery());
            Instant turn =
                    delivery.state() == Delivery.State.IN_REVIEW ? tx.now().plus(TURN) : null;
            int claimed = tx.update(
                    "update hub_checks set due_at = ? where delivery_id = ? and fingerprint = ? and due_at <= ?",
                    turn,
                    due.delivery(),
                    due.fingerprint(),
                    tx.now());
            return Optional.ofNullable(claimed == 0 ? null : turn);
        });
    }

    private void answer(Due due, Instant turn) {
        CheckResult result = judge.judge(due.project(), due.question());
        store.write(due.project(), tx -> {
            Delivery delivery = Deliveries.load(tx, due.delivery());
            if (!tx.exists(
                    "select 1 from hub_checks where delivery_id = ? and fingerprint = ? and due_at = ?",
                    due.delivery(),
                    due.fingerprint(),
                    turn)) {
                return false; // It was reopened meanwhile, and this answer may be out of date.
            }
            boolean pending = result.outcome() == CheckResult.Outcome.PENDING;
            // What has been missing for long is looked for less often.
            long pause =
                    Math.clamp(Duration.between(delivery.createdAt(), tx.now()).toMillis() / 10, 1_000, 60_000);
            save(tx, due, result, pending ? tx.now().plusMillis(pause) : null);
            tx.signal(Topics.ledger(due.project()));
            if (!pending && delivery.state() == Delivery.State.IN_REVIEW) {
                Events.add(tx, null, delivery.taskId(), "check.judged", result);
                Acceptance.settle(tx, null, delivery);
            }
            return true;
        });
    }

    private static void save(Tx tx, Due due, CheckResult result, @Nullable Instant next) {
        tx.update(
                "update hub_checks set result = ?, due_at = ? where delivery_id = ? and fingerprint = ?",
                Json.text(result),
                next,
                due.delivery(),
                due.fingerprint());
    }

    private static Due read(Row row) throws SQLException {
        return new Due(
                row.number("project_id"),
                row.text("delivery_id"),
                row.text("fingerprint"),
                row.json("question", AcceptanceCheck.Question.class));
    }

    private static String fingerprint(AcceptanceCheck.Question question) {
        return Hashes.sha256(Json.text(question));
    }
}
