package dev.ropewalk.teams.launch;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.AttemptView;
import dev.ropewalk.teams.dispatch.Handovers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The teams and tasks that have stopped until a person looks. */
public final class Trouble {
    private static final int SHOWN = 30;

    /** Tasks that are still open, or still unchecked, after all the attempts of one kind that they may have. */
    private static final String EXHAUSTED = """
            select * from attempts where id in (
              select max(a.id) from attempts a join tasks t on t.id = a.task_id
              where a.launch_id = ? and a.kind = ? and a.counts = 1 and %s group by a.task_id having count(*) >= ?)
            order by id limit ?""";

    /**
     * One thing that is stuck.
     *
     * @param attempt the last one at the task; absent if it is the whole team that is paused
     */
    public record Stuck(
            String team,
            String why,
            @Arg("Whether `team.resume` helps.") boolean resumable,
            @Nullable AttemptView attempt) {}

    public record Found(List<Stuck> stuck) {}

    @Op(
            name = "team.attention",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc = "Teams and tasks that have reached a limit, and attempts whose runner is gone.")
    public Found attention(Tx tx, Caller caller, Nothing request) {
        List<Stuck> stuck = new ArrayList<>();
        for (Launch launch : Launch.live(tx, caller.projectId())) {
            launch.pause(tx)
                    .ifPresent(why -> stuck.add(
                            new Stuck(launch.team(), why, launch.person(tx).isPresent(), null)));
            int most = launch.limits().perTask();
            tx.list(
                            EXHAUSTED.formatted("t.status = 'open'"),
                            Attempt::read,
                            launch.id(),
                            Attempt.Kind.WORK,
                            most,
                            SHOWN)
                    .forEach(attempt -> add(
                            tx,
                            caller,
                            stuck,
                            attempt,
                            "It is not done after " + most + (most == 1 ? " attempt." : " attempts."),
                            true));
            tx.list(
                            EXHAUSTED.formatted(
                                    "exists (select 1 from handovers h join deliveries d on d.id = h.delivery_id where h.task_id = t.id and d.created_at <= a.started_at)"),
                            Attempt::read,
                            launch.id(),
                            Attempt.Kind.CHECK,
                            Handovers.TRIES,
                            SHOWN)
                    .forEach(attempt -> add(
                            tx, caller, stuck, attempt, "Its runner could not verify or merge the delivery.", true));
        }
        tx.list(
                        "select a.* from attempts a join tasks t on t.id = a.task_id where a.project_id = ? and a.state <> 'ended' and a.state = 'lost'"
                                + " and t.status not in ('accepted', 'cancelled') and a.id = (select max(id) from attempts where task_id = t.id) order by a.id limit ?",
                        Attempt::read,
                        caller.projectId(),
                        SHOWN)
                .forEach(attempt -> add(
                        tx,
                        caller,
                        stuck,
                        attempt,
                        "Its runner is gone. Start that runner again, and it goes on from its worktree.",
                        false));
        return new Found(stuck);
    }

    private static void add(Tx tx, Caller caller, List<Stuck> stuck, Attempt attempt, String why, boolean resumable) {
        AttemptView.of(tx, caller, attempt)
                .ifPresent(view -> stuck.add(new Stuck(requireNonNull(view.team()), why, resumable, view)));
    }
}
