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

    private static final String STILL_OWED =
            "exists (select 1 from handovers h join deliveries d on d.id = h.delivery_id where h.task_id = t.id and d.created_at <= a.started_at)";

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
            String undone = "It is not done after " + most + (most == 1 ? " attempt." : " attempts.");
            add(tx, caller, stuck, exhausted(tx, launch, Attempt.Kind.WORK, "t.status = 'open'", most), undone, true);
            add(
                    tx,
                    caller,
                    stuck,
                    exhausted(tx, launch, Attempt.Kind.CHECK, STILL_OWED, Handovers.TRIES),
                    "Its runner could not verify or merge the delivery.",
                    true);
        }
        List<Attempt> lost = tx.list(
                "select a.* from attempts a join tasks t on t.id = a.task_id where a.project_id = ? and a.state <> 'ended' and a.state = 'lost'"
                        + " and t.status not in ('accepted', 'cancelled') and a.id = (select max(id) from attempts where task_id = t.id) order by a.id limit ?",
                Attempt::read,
                caller.projectId(),
                SHOWN);
        add(
                tx,
                caller,
                stuck,
                lost,
                "Its runner is gone. Start that runner again, and it goes on from its worktree.",
                false);
        return new Found(stuck);
    }

    /** Tasks that are still open, or still unchecked, after all the attempts of one kind that they may have. */
    private static List<Attempt> exhausted(Tx tx, Launch launch, Attempt.Kind kind, String condition, int most) {
        return tx.list("""
            select * from attempts where id in (
              select max(a.id) from attempts a join tasks t on t.id = a.task_id
              where a.launch_id = ? and a.kind = ? and a.counts = 1 and %s group by a.task_id having count(*) >= ?)
            order by id limit ?""".formatted(condition), Attempt::read, launch.id(), kind, most, SHOWN);
    }

    private static void add(
            Tx tx, Caller caller, List<Stuck> stuck, List<Attempt> attempts, String why, boolean resumable) {
        attempts.forEach(attempt -> AttemptView.of(tx, caller, attempt)
                .ifPresent(view -> stuck.add(new Stuck(requireNonNull(view.team()), why, resumable, view))));
    }
}
