package dev.ropewalk.teams.dispatch;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.Attempts;
import dev.ropewalk.teams.drafts.Identity;
import dev.ropewalk.teams.drafts.Managing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gives a runner what it has room for. A look that finds nothing writes nothing. */
public final class Dispatch {
    private final Identity identity;

    public Dispatch(Identity identity) {
        this.identity = identity;
    }

    List<Assignment> assign(Tx tx, Caller caller, Runner runner) {
        long project = caller.projectId();
        List<Attempt> own = Attempts.open(tx, project).stream()
                .filter(attempt -> attempt.runnerId().equals(runner.id()))
                .toList();
        List<Assignment> given = new ArrayList<>();
        // A person is waiting for these, so they do not queue behind a team's work.
        own.stream()
                .filter(attempt -> attempt.state() == Attempt.State.QUEUED)
                .forEach(attempt -> given.add(oneShot(tx, caller, attempt)));
        int room = runner.maxParallel() - own.size();
        if (room <= 0) {
            return given;
        }
        List<Assignment> started = new ArrayList<>(Handovers.toCheck(tx, project, runner, room));
        // The teams take turns, so that one with a long backlog leaves room for the others.
        List<Launch> hopeful = new ArrayList<>(Launch.live(tx, project));
        hopeful.sort(Comparator.comparingLong(launch -> own.stream()
                .filter(attempt -> launch.id().equals(attempt.launchId()))
                .count()));
        while (started.size() < room && !hopeful.isEmpty()) {
            Launch launch = Launch.load(tx, hopeful.removeFirst().id());
            Turn.of(tx, launch, runner).flatMap(Turn::next).ifPresent(assignment -> {
                started.add(assignment);
                hopeful.addLast(launch);
            });
        }
        given.addAll(started);
        return given;
    }

    private Assignment oneShot(Tx tx, Caller caller, Attempt attempt) {
        tx.needWrite(attempt.project());
        String prompt =
                Managing.prompt(identity.info(tx, caller, new Nothing()).context(), requireNonNull(attempt.request()));
        var agent = new Assignment.Agent(
                "one-shot run",
                requireNonNull(attempt.runtime()),
                null,
                null,
                prompt,
                Attempts.issueKey(tx, attempt),
                null,
                null);
        return new Assignment(
                attempt.id(), attempt.kind(), seconds(tx, attempt), null, null, List.of(), null, agent, null);
    }

    static long seconds(Tx tx, Attempt attempt) {
        return Math.max(1, Duration.between(tx.now(), attempt.deadline()).toSeconds());
    }
}
