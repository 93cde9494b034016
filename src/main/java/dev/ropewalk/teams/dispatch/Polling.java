package dev.ropewalk.teams.dispatch;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Signals;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Roster;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.Teammate;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.Attempts;
import dev.ropewalk.teams.attempts.Ending;
import dev.ropewalk.work.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A runner's one standing call: it renews the leases, learns what to end, and waits for something to start. */
public final class Polling {
    static final int MOST = 500;

    public record Poll(
            @Arg("Stays the same when the runner is started again.")
            String runnerId,

            String name,

            @Arg("Rises with each poll, so that one which a stalled node passes on late is refused.") @Nullable
            Long number,

            @Arg(value = Teammate.RUNTIME_DOC, pattern = Teammate.RUNTIME)
            List<String> runtimes,

            @Arg("Whether it reports the check `verify`.") boolean verifies,

            @Arg(value = "0 when it is shutting down.", max = MOST)
            int maxParallel,

            @Arg(
                    value = "The attempts that it has. Any other of its attempts is ended as interrupted.",
                    items = 2 * MOST)
            List<String> holding,

            @Arg(value = "Those of them that it already knows to be finished.", items = 2 * MOST)
            List<String> finished,

            @Arg(value = "Those of them that it is already stopping.", items = 2 * MOST)
            List<String> stopping,

            @Arg(max = 20) int waitSeconds) {}

    public record Orders(
            @Arg(secret = true) @Nullable List<Assignment> start,

            @Arg("Attempts that no longer hold their claim, and get a short while to exit.")
            List<String> finished,

            @Arg("Attempts to end at once.") List<String> stop,

            @Arg("The hub's data directory, to be hidden from agents if it is on the runner's machine.")
            String hide) {
        boolean isEmpty() {
            return requireNonNull(start).isEmpty() && finished.isEmpty() && stop.isEmpty();
        }
    }

    private final Store store;
    private final Dispatch dispatch;

    public Polling(Store store, Dispatch dispatch) {
        this.store = store;
        this.dispatch = dispatch;
    }

    @Op(
            name = "runner.poll",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc = "For a runner: renews its attempts' leases, and waits for attempts to start or end.")
    public Orders poll(Steps steps, Poll poll) {
        long deadline = System.nanoTime() + SECONDS.toNanos(poll.waitSeconds());
        long project = steps.caller().projectId();
        String id = Ids.next(prefix(poll));
        Runner runner = steps.write((tx, caller) -> arrive(tx, caller, poll, id));
        try (Signals.Watch watch =
                store.signals().watch(List.of(Roster.topic(project), Topics.ledger(project), Topics.offers(project)))) {
            Optional<Orders> orders;
            do {
                orders = steps.read((tx, caller) -> tx.exists(
                                "select 1 from runners where project_id = ? and id = ? and poll = ?",
                                project,
                                runner.id(),
                                id)
                        ? Optional.of(look(tx, caller, runner, poll))
                        : Optional.empty());
            } while (orders.filter(Orders::isEmpty).isPresent()
                    && !watch.await(deadline).isEmpty());
            return orders.orElse(new Orders(
                    List.of(), List.of(), List.of(), store.directory().toString()));
        }
    }

    /** Begins a poll's id, which so sorts by its number. */
    private static String prefix(Poll poll) {
        return String.format(Locale.ROOT, "turn%019d", requireNonNullElse(poll.number(), 0L));
    }

    /** An overtaken poll lacks the attempts begun since, and would end them under their running agents. */
    private static void requireLatest(Tx tx, Caller caller, Poll poll) {
        // After a silence any number will do, as the runner may have started again under an earlier clock.
        boolean overtaken = tx.one(
                        "select poll from runners where project_id = ? and id = ? and seen_at > ?",
                        row -> row.text("poll"),
                        caller.projectId(),
                        poll.runnerId(),
                        tx.now().minus(Runner.SILENCE))
                .filter(latest -> !latest.startsWith(prefix(poll)) && latest.compareTo(prefix(poll)) > 0)
                .isPresent();
        if (overtaken) {
            throw Problem.unavailable("The hub has had a later poll from this runner.");
        }
    }

    private static Runner arrive(Tx tx, Caller caller, Poll poll, String id) {
        requireLatest(tx, caller, poll);
        var runner = new Runner(
                poll.runnerId(), poll.name(), poll.runtimes(), poll.verifies(), poll.maxParallel(), tx.now());
        tx.update(
                "insert into runners (project_id, id, name, runtimes, verifies, max_parallel, poll, seen_at) values (?, ?, ?, ?, ?, ?, ?, ?)"
                        + " on conflict (project_id, id) do update set name = excluded.name, runtimes = excluded.runtimes, verifies = excluded.verifies,"
                        + " max_parallel = excluded.max_parallel, poll = excluded.poll, seen_at = excluded.seen_at",
                caller.projectId(),
                runner.id(),
                runner.name(),
                Json.text(runner.runtimes()),
                runner.verifies(),
                runner.maxParallel(),
                id,
                tx.now());
        for (Attempt attempt : Attempts.open(tx, caller.projectId())) {
            if (!attempt.runnerId().equals(runner.id()) || attempt.state() == Attempt.State.QUEUED) {
                continue;
            }
            if (!poll.holding().contains(attempt.id())) {
                Ending.end(
                        tx,
                        attempt,
                        Attempt.Outcome.INTERRUPTED,
                        "Its runner was started again, or never heard of it.");
            } else if (attempt.state() == Attempt.State.RUNNING) {
                Attempts.renew(tx, attempt);
            }
        }
        Handovers.sweep(tx, caller.projectId(), runner);
        return runner;
    }

    private Orders look(Tx tx, Caller caller, Runner runner, Poll poll) {
        List<String> finished = new ArrayList<>();
        List<String> stop = new ArrayList<>();
        for (String id : poll.holding()) {
            Attempt attempt = Attempts.find(tx, caller.projectId(), id).orElse(null);
            if (poll.stopping().contains(id) || (attempt != null && attempt.state() == Attempt.State.ENDED)) {
                continue;
            }
            if (attempt == null
                    || attempt.state() == Attempt.State.LOST
                    || !attempt.deadline().isAfter(tx.now())
                    || Attempts.isCalledOff(tx, attempt)) {
                stop.add(id);
            } else if (attempt.kind() == Attempt.Kind.WORK
                    && !poll.finished().contains(id)
                    && Attempts.held(tx, attempt).isEmpty()) {
                finished.add(id);
            }
        }
        return new Orders(
                dispatch.assign(tx, caller, runner),
                finished,
                stop,
                store.directory().toString());
    }
}
