package dev.ropewalk.teams.dispatch;

import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.Teammate;
import dev.ropewalk.work.Counts;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.claims.ClaimedPaths;
import dev.ropewalk.work.find.Offers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The eligible tasks that one launch may start on, by priority and then age. */
public record Backlog(Launch launch, List<Teammate> workers, List<String> workstreams) {
    private static final int STEP = 50;

    /** A task whose unsaved work lies on one runner's disk stays with that runner for as long as it answers. */
    private static final String NOT_ELSEWHERE = """
            not exists (select 1 from runners r where r.project_id = t.project_id and r.id <> ? and r.seen_at > ? and r.max_parallel > 0
              and r.id = (select runner_id from attempts where task_id = t.id and launch_id = ? and kind = 'work' order by id desc limit 1))""";

    /** Without a runner, those that any could start on. */
    public List<Task> first(Tx tx, @Nullable Runner runner, int count) {
        List<Task> found = new ArrayList<>();
        ClaimedPaths paths = new ClaimedPaths(tx, launch.project());
        for (Task last = null; !workers.isEmpty() && found.size() < count; ) {
            Where where = where(tx, runner);
            if (last != null) {
                where.and("(t.priority, t.id) > (?, ?)", last.priority(), last.id());
            }
            List<Task> candidates = tx.list(
                    "select " + Task.COLUMNS + " from tasks t where " + where.sql()
                            + " order by t.priority, t.id limit ?",
                    Task::read,
                    where.parameters(STEP));
            candidates.stream()
                    .filter(task -> paths.areFree(task.id(), task.paths()))
                    .limit(count - found.size())
                    .forEach(found::add);
            if (candidates.size() < STEP) {
                break;
            }
            last = candidates.getLast();
        }
        return found;
    }

    /** The project's open tasks that are the team's to do, whether or not they are eligible now. */
    public Where open(Tx tx) {
        List<String> labels =
                workers.stream().anyMatch(worker -> worker.wanted().isEmpty())
                        ? List.of()
                        : workers.stream()
                                .flatMap(worker -> worker.wanted().stream())
                                .distinct()
                                .toList();
        boolean fromLabels = !labels.isEmpty() && launch.parent() == null && areRare(tx, labels);
        // The sum keeps the database from walking every open task where the labels or the parent name only a few.
        String project = fromLabels || launch.parent() != null ? "t.project_id + 0" : "t.project_id";
        Where where = new Where(project + " = ? and t.status = 'open'", launch.project())
                .andAmong("t.workstream", workstreams);
        if (fromLabels) {
            Where labelled = new Where(
                            "l.task_id > ? and l.task_id < ?",
                            TaskIds.of(launch.project(), 0),
                            TaskIds.of(launch.project() + 1, 0))
                    .andAmong("l.label", labels);
            where.and(
                    "t.id in (select l.task_id from task_labels l where " + labelled.sql() + ")",
                    labelled.parameters());
        } else if (!labels.isEmpty()) {
            // A count, since the database may turn an `exists` into a join that starts from the labels.
            Where labelled = new Where("l.task_id = t.id").andAmong("l.label", labels);
            where.and("(select count(*) from task_labels l where " + labelled.sql() + ") > 0", labelled.parameters());
        }
        return where.andIfGiven(
                "t.id in (with recursive under (id) as (select id from tasks where parent = ?"
                        + " union all select c.id from tasks c join under u on c.parent = u.id) select id from under)",
                launch.parent());
    }

    /** Whether fewer tasks ever had those labels than a walk of the open ones would pass to fill a step. */
    private boolean areRare(Tx tx, List<String> labels) {
        long ever = 0;
        long labelled = 0;
        for (String label : labels) {
            Map<Status, Long> counts = Counts.byStatus(tx, launch.project(), List.of(), label);
            ever += counts.values().stream().mapToLong(Long::longValue).sum();
            labelled += counts.getOrDefault(Status.OPEN, 0L);
        }
        long open = Counts.byStatus(tx, launch.project(), List.of(), null).getOrDefault(Status.OPEN, 0L);
        return ever < open * STEP / Math.max(STEP, labelled);
    }

    private Where where(Tx tx, @Nullable Runner runner) {
        Where where = open(tx).and("t.blocked = 0")
                // Another member's returned delivery is theirs to mend for a while.
                .and(
                        "(t.offered_to is null or t.offered_to = ? or t.moved_at < ?)",
                        launch.memberId(),
                        tx.now().minus(Offers.AUTHORS_TURN))
                .and(
                        "(select coalesce(sum(counts), 0) from attempts where task_id = t.id and launch_id = ? and kind = 'work') < ?",
                        launch.id(),
                        launch.limits().perTask());
        return runner == null
                ? where
                : where.and(
                                "not exists (select 1 from attempts where task_id = t.id and kind <> 'review' and (state = 'running' or (state = 'lost' and runner_id = ?)))",
                                runner.id())
                        .and(NOT_ELSEWHERE, runner.id(), tx.now().minus(Runner.SILENCE), launch.id());
    }
}
