package dev.ropewalk.teams.attempts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Roster;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Topics;
import dev.ropewalk.work.claims.Executing;
import dev.ropewalk.work.claims.Execution;
import dev.ropewalk.work.claims.Leases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Ends attempts. What one achieved is read from the ledger, whatever its process said. */
public final class Ending {
    private static final int NOTE = 4_000;

    private Ending() {}

    /** Ends it now that its process is known to be gone, and settles the execution that it left. */
    public static void end(Tx tx, Attempt attempt, Attempt.Outcome reported, @Nullable String note) {
        if (attempt.state() != Attempt.State.LOST) {
            close(tx, attempt, reported, note);
        }
        tx.update("update attempts set state = 'ended' where id = ?", attempt.id());
        tx.signal(Roster.topic(attempt.project()));
        if (attempt.kind() != Attempt.Kind.WORK) {
            return;
        }
        for (String execution : tx.list(
                "select e.id from tasks t join executions e on e.id = t.execution_id join sessions s on s.id = e.session_id"
                        + " where t.id = ? and e.state = 'unknown' and s.agent_id = ?",
                row -> row.text("id"),
                attempt.taskId(),
                attempt.id())) {
            new Executing()
                    .reconcile(
                            tx,
                            Attempts.agent(tx, attempt, List.of()),
                            new Executing.Reconcile(
                                    execution,
                                    Execution.Outcome.INTERRUPTED,
                                    "Its processes have ended. What it changed is in the task's worktree."));
        }
    }

    /** Gives up on the attempts whose runner has been silent for a whole lease. */
    public static void expireEverywhere(Store store) {
        String overdue = "from attempts where state <> 'ended' and state <> 'lost' and expires_at <= ?";
        for (long project : store.read(tx -> tx.numbers("select distinct project_id as n " + overdue, tx.now()))) {
            store.write(project, tx -> {
                for (Attempt attempt :
                        tx.list("select * " + overdue + " and project_id = ?", Attempt::read, tx.now(), project)) {
                    close(
                            tx,
                            attempt,
                            Attempt.Outcome.LOST,
                            "Its runner stopped answering. What it changed is in that runner's worktree.");
                    tx.update("update attempts set state = 'lost' where id = ?", attempt.id());
                }
                tx.signal(Roster.topic(project));
                return project;
            });
        }
    }

    private static void close(Tx tx, Attempt attempt, Attempt.Outcome reported, @Nullable String note) {
        Caller agent = Attempts.agent(tx, attempt, List.of());
        List<Events.Event> deeds = tx.list(
                "select " + Events.COLUMNS
                        + " from events e where e.project_id = ? and e.seq > ? and e.agent_id = ? order by e.seq",
                Events::read,
                attempt.project(),
                attempt.afterSeq(),
                attempt.id());
        Attempt.Outcome outcome = achieved(attempt, deeds).orElseGet(() -> shortfall(tx, attempt, reported));
        String said = outcome.isComplete() && attempt.kind() != Attempt.Kind.CHECK ? summary(attempt, deeds) : note;
        if (outcome == Attempt.Outcome.FAILED && reported.isComplete() && attempt.kind() == Attempt.Kind.WORK) {
            said = "It ended without delivering. " + requireNonNullElse(said, "");
        }
        tx.update(
                "update attempts set outcome = ?, note = ?, counts = ?, ended_at = ?, rests_until = ? where id = ?",
                outcome,
                said == null ? null : Texts.cut(said, NOTE),
                outcome.counts(),
                tx.now(),
                outcome == Attempt.Outcome.QUOTA ? tx.now().plus(rest(tx, attempt)) : null,
                attempt.id());
        Attempts.revokeKey(tx, attempt);
        if (outcome == Attempt.Outcome.QUOTA) {
            tx.update("update launches set attempts = attempts - 1 where id = ? and attempts > 0", attempt.launchId());
        } else if (outcome == Attempt.Outcome.DONE && attempt.kind() == Attempt.Kind.PLAN) {
            tx.update("update launches set planned = 1 where id = ?", attempt.launchId());
        }
        if (attempt.kind() == Attempt.Kind.WORK) {
            release(tx, attempt, agent, outcome);
        }
        // A page that follows the ledger learns of a task or team that is now stuck.
        tx.signal(Topics.ledger(attempt.project()));
    }

    private static void release(Tx tx, Attempt attempt, Caller agent, Attempt.Outcome outcome) {
        long id = requireNonNull(attempt.taskId());
        Attempts.held(tx, attempt).ifPresent(task -> Leases.release(tx, agent, task));
        tx.update(
                "update sessions set ended_at = ? where task_id = ? and agent_id = ? and ended_at is null",
                tx.now(),
                id,
                attempt.id());
        Events.add(tx, agent, id, "attempt.ended", Map.of("attempt_id", attempt.id(), "outcome", outcome));
        if (outcome == Attempt.Outcome.DELIVERED) {
            tx.update("delete from handovers where task_id = ?", id);
            tx.update(
                    "insert into handovers (task_id, project_id, delivery_id, launch_id, runner_id, checked_head, merged_head)"
                            + " select id, project_id, delivery_id, ?, ?, '', '' from tasks where id = ? and delivery_id is not null",
                    attempt.launchId(),
                    attempt.runnerId(),
                    id);
        }
    }

    private static Optional<Attempt.Outcome> achieved(Attempt attempt, List<Events.Event> deeds) {
        Set<String> types = deeds.stream().map(Events.Event::type).collect(Collectors.toSet());
        if (attempt.kind() == Attempt.Kind.REVIEW && types.contains("delivery.returned")) {
            return Optional.of(Attempt.Outcome.RETURNED);
        }
        if (attempt.kind() != Attempt.Kind.WORK) {
            return types.isEmpty() ? Optional.empty() : Optional.of(Attempt.Outcome.DONE);
        }
        if (types.contains("delivery.submitted")) {
            return Optional.of(Attempt.Outcome.DELIVERED);
        }
        return types.contains("wait.opened") ? Optional.of(Attempt.Outcome.WAITING) : Optional.empty();
    }

    private static Attempt.Outcome shortfall(Tx tx, Attempt attempt, Attempt.Outcome reported) {
        // A check has no key, and a one-shot run may rightly find nothing to change.
        boolean trusted = attempt.kind() == Attempt.Kind.CHECK || attempt.kind() == Attempt.Kind.MANAGE;
        if (reported == Attempt.Outcome.LOST || (trusted && reported.isComplete())) {
            return reported;
        } else if (Attempts.isCalledOff(tx, attempt)) {
            return Attempt.Outcome.STOPPED;
        } else if (!attempt.deadline().isAfter(tx.now())) {
            return Attempt.Outcome.TIMED_OUT;
        }
        return reported.isComplete() ? Attempt.Outcome.FAILED : reported;
    }

    private static @Nullable String summary(Attempt attempt, List<Events.Event> deeds) {
        if (attempt.kind() == Attempt.Kind.PLAN) {
            return "Planned " + deeds.stream().map(Events.Event::task).collect(joining(", ")) + ".";
        } else if (attempt.kind() != Attempt.Kind.MANAGE) {
            return null;
        }
        return deeds.isEmpty()
                ? "No team was changed."
                : deeds.stream()
                        .map(deed -> "The team "
                                + requireNonNull(deed.data()).path("summary").asString() + " was "
                                + deed.type().replace("team.", "") + ".")
                        .distinct()
                        .collect(joining("\n"));
    }

    /** A minute, doubled for each earlier rest of that runtime in the last two hours, up to about half an hour. */
    private static Duration rest(Tx tx, Attempt attempt) {
        long earlier = tx.number(
                "select count(*) as n from attempts where runner_id = ? and rests_until > ? and rests_until <= ? and runtime = ?",
                attempt.runnerId(),
                tx.now().minus(Duration.ofHours(2)),
                tx.now(),
                attempt.runtime());
        return Duration.ofMinutes(1L << Math.min(earlier, 5));
    }
}
