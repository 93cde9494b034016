package dev.ropewalk.teams.launch;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Allowance;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Roster;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.attempts.Attempts;
import dev.ropewalk.teams.dispatch.Backlog;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Launches, stops, restores and deletes teams. None of it is on MCP. */
public final class Launching {
    private static final int NAMED = 20;
    static final String BRANCH =
            "(?!.*(\\.\\.|//|/\\.|\\.lock(/|$)|[/.]$))(?!(ropewalk|HEAD)$|ropewalk/T-)[A-Za-z0-9][\\w./-]*";

    public record Start(
            @JsonProperty("teamName") @Arg(value = Team.NAME_DOC, pattern = Team.NAME)
            String teamName,

            @Arg(value = "What the lead plans into tasks before anybody works.", max = 20_000) @Nullable
            String goal,

            @Arg(value = "The team takes only tasks under this one.", orNumber = true) @Nullable
            String parent,

            @Arg(
                    value =
                            "A branch to merge deliveries into: letters, digits, dots, dashes and slashes, as git allows, and not a task's own.",
                    pattern = BRANCH)
            @Nullable
            String integrate,

            Allowance.@Nullable Asked limits) {}

    public record Launched(
            Team team,
            Allowance limits,
            @Arg("The first eligible tasks.") List<TaskSummary> startsOn,
            List<String> warnings) {}

    public record Resume(
            @JsonProperty("teamName") @Arg(value = Team.NAME_DOC, pattern = Team.NAME)
            String teamName,

            @Arg(
                    value = "The task to try again; without one, the team's attempts and spend count from zero.",
                    orNumber = true)
            @Nullable
            String task) {}

    @Op(
            name = "team.launch",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc =
                    "Starts a team. Its agents belong to you. The reply says what it starts on, and what could hold it up.")
    public Launched launch(Tx tx, Caller caller, Start request) {
        long project = caller.projectId();
        Team team = Roster.get(tx, project, request.teamName());
        Roster.requireAtRest(team);
        String id = Ids.next("launch");
        tx.update(
                "insert into launches (id, project_id, team, member_id, goal, parent, integrate, limits, planned, started_at) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                project,
                team.name(),
                caller.memberId(),
                request.goal(),
                request.parent() == null
                        ? null
                        : Tasks.other(tx, caller, request.parent()).id(),
                request.integrate(),
                Json.text(Allowance.of(request.limits())),
                request.goal() == null,
                tx.now());
        tx.update("update teams set launch_id = ? where project_id = ? and name = ?", id, project, team.name());
        Launch launch = Launch.load(tx, id);
        return new Launched(
                Roster.move(tx, caller, team, Team.State.RUNNING, "launched").team(),
                launch.limits(),
                new Backlog(launch, team.workers(), caller.workstreams())
                        .first(tx, null, NAMED).stream().map(TaskSummary::of).toList(),
                Forecast.warnings(tx, team, launch));
    }

    @Op(
            name = "team.stop",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc =
                    "Ends a team's agents and their keys. Their worktrees stay, and what was delivered is still verified.")
    public Team.Reply stop(Tx tx, Caller caller, Team.Ref request) {
        Team team = Roster.get(tx, caller.projectId(), request.name());
        if (team.state() != Team.State.RUNNING) {
            return new Team.Reply(team);
        }
        String launch =
                Launch.latest(tx, caller.projectId(), team.name()).orElseThrow().id();
        tx.update("update launches set stopped_at = ? where id = ?", tx.now(), launch);
        Attempts.open(tx, caller.projectId()).stream()
                .filter(attempt -> launch.equals(attempt.launchId()))
                .forEach(attempt -> Attempts.revokeKey(tx, attempt));
        return Roster.move(tx, caller, team, Team.State.STOPPED, "stopped");
    }

    @Op(
            name = "team.resume",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc = "Gives a team, or one of its tasks, that has reached a limit the same allowance again.")
    public Team.Reply resume(Tx tx, Caller caller, Resume request) {
        Team team = Roster.get(tx, caller.projectId(), request.teamName());
        Launch launch = Launch.latest(tx, caller.projectId(), team.name())
                .orElseThrow(() -> Problem.conflict(
                        "team_not_launched",
                        "The team " + team.name() + " has never run.",
                        "Start it with `team.launch`."));
        if (request.task() == null) {
            tx.update("update launches set attempts = 0, spent_micros = 0 where id = ?", launch.id());
            tx.update("update attempts set counts = 0 where launch_id = ? and kind = 'plan'", launch.id());
        } else {
            tx.update(
                    "update attempts set counts = 0 where task_id = ? and kind <> 'review'",
                    Tasks.named(tx, caller, request.task()).id());
        }
        return Roster.move(tx, caller, team, team.state(), "resumed");
    }

    @Op(name = "team.restore", kind = COMMAND, scope = Scope.TEAMS_LAUNCH, doc = "Takes a team out of the trash.")
    public Team.Reply restore(Tx tx, Caller caller, Team.Ref request) {
        Team team = trashed(tx, caller, request.name());
        boolean hasRun = Launch.latest(tx, caller.projectId(), team.name()).isPresent();
        return Roster.move(tx, caller, team, hasRun ? Team.State.STOPPED : Team.State.DRAFT, "restored");
    }

    @Op(
            name = "team.delete",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc =
                    "Deletes a trashed team for good, with its attempts and transcripts. Tasks, branches and worktrees stay.")
    public Nothing delete(Tx tx, Caller caller, Team.Ref request) {
        Team team = trashed(tx, caller, request.name());
        if (tx.exists(
                "select 1 from attempts a join launches l on l.id = a.launch_id where l.project_id = ? and l.team = ? and a.state = 'running'",
                caller.projectId(),
                team.name())) {
            throw Problem.conflict(
                    "team_active", "The last attempts of " + team.name() + " are still ending.", "Try again shortly.");
        }
        tx.update("delete from launches where project_id = ? and team = ?", caller.projectId(), team.name());
        tx.update("delete from teams where project_id = ? and name = ?", caller.projectId(), team.name());
        Events.add(tx, caller, "team.deleted", Map.of("summary", team.name()));
        return new Nothing();
    }

    private static Team trashed(Tx tx, Caller caller, String name) {
        Team team = Roster.get(tx, caller.projectId(), name);
        if (team.state() != Team.State.TRASHED) {
            throw Problem.conflict(
                    "team_not_trashed",
                    "The team " + name + " is not in the trash.",
                    "Only a trashed team is restored or deleted; `team_trash` puts one there.");
        }
        return team;
    }
}
