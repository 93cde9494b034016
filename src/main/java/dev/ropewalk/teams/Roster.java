package dev.ropewalk.teams;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores teams. */
public final class Roster {
    public record Config(
            @Nullable String description, @Nullable String leadInstructions, List<Teammate> members) {
        public static Config of(Team team) {
            return new Config(team.description(), team.leadInstructions(), team.members());
        }
    }

    private Roster() {}

    /** Signalled when a runner may have something new to do that the ledger does not show. */
    public static String topic(long project) {
        return "teams:" + project;
    }

    public static Optional<Team> find(Tx tx, long project, String name) {
        return tx.one("select * from teams where project_id = ? and name = ?", Roster::read, project, name);
    }

    public static Team get(Tx tx, long project, String name) {
        return find(tx, project, name)
                .orElseThrow(() -> Problem.notFound("team", name, "`team_list` shows the project's teams."));
    }

    public static List<Team> after(Tx tx, long project, String name, int limit) {
        return tx.list(
                "select * from teams where project_id = ? and name > ? order by name limit ?",
                Roster::read,
                project,
                name,
                limit);
    }

    /** Stores the team under its next revision, and records the deed as the event {@code team.DEED}. */
    public static Team.Reply save(Tx tx, Caller caller, String name, Team.State state, Config config, String deed) {
        tx.update(
                "insert into teams (project_id, name, state, revision, config) values (?, ?, ?, 1, ?) on conflict (project_id, name)"
                        + " do update set state = excluded.state, config = excluded.config, revision = teams.revision + 1",
                caller.projectId(),
                name,
                state,
                Json.text(config));
        Events.add(tx, caller, "team." + deed, Map.of("summary", name));
        return new Team.Reply(get(tx, caller.projectId(), name));
    }

    public static Team.Reply move(Tx tx, Caller caller, Team team, Team.State to, String deed) {
        return save(tx, caller, team.name(), to, Config.of(team), deed);
    }

    /** Refuses a team that is running or in the trash. */
    public static void requireAtRest(Team team) {
        if (team.state() == Team.State.RUNNING) {
            throw Problem.conflict(
                    "team_active",
                    "The team " + team.name() + " is running.",
                    "A person stops it first, in the Inspector or with `ropewalk team stop`.");
        }
        if (team.state() == Team.State.TRASHED) {
            throw Problem.conflict(
                    "team_trashed",
                    "The team " + team.name() + " is in the trash.",
                    "A person can restore it, in the Inspector or with `ropewalk team restore`.");
        }
    }

    private static Team read(Row row) throws SQLException {
        Config config = row.json("config", Config.class);
        return new Team(
                row.text("name"),
                row.word("state", Team.State.class),
                row.number("revision"),
                config.description(),
                config.leadInstructions(),
                config.members());
    }
}
