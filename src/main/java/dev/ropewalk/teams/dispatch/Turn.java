package dev.ropewalk.teams.dispatch;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Roster;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.Teammate;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.Attempts;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.claims.Taking;
import dev.ropewalk.work.read.Briefing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One team's chance to start one member on a runner.
 *
 * @param able the members whose runtime the runner can start now
 * @param busy the team's agents that are running
 */
record Turn(
        Tx tx,
        Launch launch,
        Team team,
        Runner runner,
        List<Teammate> able,
        List<Attempt> busy,
        List<String> workstreams) {

    /** Nothing if the team is paused, or as busy as it may be. */
    static Optional<Turn> of(Tx tx, Launch launch, Runner runner) {
        List<Attempt> busy = Attempts.open(tx, launch.project()).stream()
                .filter(attempt -> launch.id().equals(attempt.launchId())
                        && attempt.state() == Attempt.State.RUNNING
                        && attempt.kind() != Attempt.Kind.CHECK)
                .toList();
        if (busy.size() >= launch.limits().atOnce() || launch.pause(tx).isPresent()) {
            return Optional.empty();
        }
        List<String> resting = tx.list(
                "select runtime from attempts where runner_id = ? and rests_until > ?",
                row -> row.text("runtime"),
                runner.id(),
                tx.now());
        Team team = Roster.get(tx, launch.project(), launch.team());
        List<Teammate> able = team.members().stream()
                .filter(member -> runner.runtimes().contains(member.runtime()) && !resting.contains(member.runtime()))
                .toList();
        return Optional.of(new Turn(
                tx,
                launch,
                team,
                runner,
                able,
                busy,
                launch.person(tx).orElseThrow().workstreams()));
    }

    /** Nobody works until the plan is whole, since a task's dependencies may be made after it. */
    Optional<Assignment> next() {
        if (!launch.planned()) {
            return busy.isEmpty() && able.contains(team.lead()) ? Optional.of(plan()) : Optional.empty();
        }
        return review().or(this::work);
    }

    private Assignment plan() {
        Attempt attempt = Attempts.begin(tx, launch, runner, Attempt.Kind.PLAN, team.lead(), null);
        return assignment(attempt, team.lead(), Prompts.plan(team, launch), null);
    }

    private Optional<Assignment> review() {
        List<Teammate> reviewers = able.stream().filter(Teammate::reviews).toList();
        for (Task task : reviewers.isEmpty() ? List.<Task>of() : Handovers.toLookOver(tx, launch)) {
            Teammate reviewer = choose(reviewers, task).orElse(null);
            if (reviewer != null) {
                Attempt attempt = Attempts.begin(tx, launch, runner, Attempt.Kind.REVIEW, reviewer, task);
                Briefing briefing = Briefing.forHolder(tx, Attempts.agent(tx, attempt, workstreams), task);
                return Optional.of(assignment(attempt, reviewer, Prompts.review(team, reviewer, briefing), null));
            }
        }
        return Optional.empty();
    }

    private Optional<Assignment> work() {
        List<Teammate> workers = team.workers().stream().filter(able::contains).toList();
        return new Backlog(launch, workers, workstreams)
                .first(tx, runner, 1).stream().findFirst().map(task -> {
                    Teammate worker = choose(workers, task).orElseThrow();
                    Attempt attempt = Attempts.begin(tx, launch, runner, Attempt.Kind.WORK, worker, task);
                    Caller agent = Attempts.agent(tx, attempt, workstreams);
                    if (runner.verifies()) {
                        Handovers.requireVerify(tx, agent, task);
                    }
                    ObjectNode client = Json.object()
                            .put("name", team.name() + "/" + worker.name())
                            .put("model", worker.model());
                    Taking.Taken taken = new Taking()
                            .take(tx, agent, new Taking.Take(task.name(), null, null, Attempts.LEASE_SECONDS, client));
                    return assignment(attempt, worker, Prompts.work(team, launch, worker, taken), taken);
                });
    }

    /** Whoever had the task last; else one whose labels ask for it; else the least busy, and the lead last of all. */
    private Optional<Teammate> choose(List<Teammate> among, Task task) {
        String last = tx.one(
                        "select teammate from attempts where task_id = ? and kind = 'work' order by id desc limit 1",
                        row -> row.text("teammate"),
                        task.id())
                .orElse("");
        return among.stream()
                .filter(member -> member.matches(task.labels()))
                .min(Comparator.comparing((Teammate member) -> !member.name().equals(last))
                        .thenComparing(member -> member.wanted().isEmpty())
                        .thenComparing(member -> member.hasRole("lead"))
                        .thenComparingLong(member -> busy.stream()
                                .filter(attempt -> member.name().equals(attempt.teammate()))
                                .count()));
    }

    private Assignment assignment(Attempt attempt, Teammate member, String prompt, Taking.@Nullable Taken taken) {
        var agent = new Assignment.Agent(
                member.name(),
                member.runtime(),
                member.model(),
                member.effort(),
                prompt,
                Attempts.issueKey(tx, attempt),
                taken == null ? null : taken.sessionId(),
                taken == null ? null : taken.fence());
        Long task = attempt.taskId();
        return new Assignment(
                attempt.id(),
                attempt.kind(),
                Dispatch.seconds(tx, attempt),
                task == null ? null : TaskIds.name(task),
                taken == null ? null : taken.branch(),
                taken == null || task == null ? List.of() : headsBefore(task),
                attempt.head(),
                agent,
                null);
    }

    /** Its own last delivery, its children's, and those of all that it and its ancestors depend on. */
    private List<String> headsBefore(long task) {
        // The cross joins fix the order; left to itself, SQLite walks every task to save a sort.
        return tx.list("""
                        with recursive line (id, parent) as (select id, parent from tasks where id = ?
                          union all select p.id, p.parent from tasks p join line on p.id = line.parent)
                        select 0 as place, d.head from tasks t join deliveries d on d.id = t.delivery_id where t.id = ? and d.head is not null
                        union all select id, head from tasks where parent = ? and head is not null
                        union all select o.id, o.head from line cross join dependencies d cross join tasks o
                        where d.task_id = line.id and o.id = d.on_id and o.head is not null
                        order by place""", row -> row.text("head"), task, task, task).stream()
                .distinct()
                .toList();
    }
}
