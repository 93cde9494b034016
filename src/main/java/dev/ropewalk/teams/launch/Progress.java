package dev.ropewalk.teams.launch;

import static dev.ropewalk.core.Op.Kind.QUERY;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.access.Memberships;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.teams.Allowance;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Roster;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.AttemptView;
import dev.ropewalk.teams.attempts.Attempts;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Tasks;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is on what, and what it has cost. */
public final class Progress {
    public record Ask(
            @JsonProperty("teamName") @Arg(value = Team.NAME_DOC, pattern = Team.NAME)
            String teamName,

            @Arg(value = Page.LIMIT_DOC, min = 1, max = Limits.LARGEST_PAGE) @Nullable
            Integer limit,

            @Arg(Page.CURSOR_DOC) @Nullable String cursor) {}

    /** The team's latest launch. */
    public record Run(
            String by,
            Instant startedAt,
            @Nullable String goal,
            @Nullable String parent,
            @Nullable String integrate,
            Allowance limits,
            @Arg("How many of `limits.total` it has used.") int attempts,
            @Arg("As far as the hosts report cost.") double spentUsd,
            long tokens,

            @Arg("Why it starts nothing more until `team.resume`.") @Nullable
            String paused,

            List<String> warnings) {}

    /** A delivery that its runner has checked, and that nobody has decided. */
    public record Ready(
            String task,
            String title,
            String reviewId,
            @Nullable String head) {}

    public record Report(
            Team team,
            @Nullable Run launch,
            List<AttemptView> running,

            @Arg("The first 100 of its deliveries that are checked and undecided.")
            List<Ready> ready,

            @Arg("Those that have ended, newest first.") List<AttemptView> attempts,
            @Nullable String nextCursor) {}

    @Op(
            name = "team.progress",
            kind = QUERY,
            scope = Scope.TEAMS_READ,
            doc = "A team's latest launch, with its attempts and spend. It also needs `work:read`.")
    public Report progress(Tx tx, Caller caller, Ask ask) {
        caller.require(Scope.WORK_READ, "see what a team works on");
        Team team = Roster.get(tx, caller.projectId(), ask.teamName());
        Launch launch = Launch.latest(tx, caller.projectId(), team.name()).orElse(null);
        if (launch == null) {
            return new Report(team, null, List.of(), List.of(), List.of(), null);
        }
        List<Attempt> running = Attempts.open(tx, launch.project()).stream()
                .filter(attempt -> attempt.outcome() == null && launch.id().equals(attempt.launchId()))
                .sorted(Comparator.comparing(Attempt::id))
                .toList();
        Where where =
                new Where("launch_id = ? and outcome is not null", launch.id()).andIfGiven("id < ?", ask.cursor());
        Page<Attempt> ended = Page.of(
                tx.list(
                        "select * from attempts where " + where.sql() + " order by id desc limit ?",
                        Attempt::read,
                        where.parameters(Page.fetch(ask.limit()))),
                ask.limit(),
                Attempt::id);
        return new Report(
                team,
                run(tx, caller, team, launch),
                views(tx, caller, running),
                ready(tx, caller, team),
                views(tx, caller, ended.items()),
                ended.nextCursor());
    }

    private static Run run(Tx tx, Caller caller, Team team, Launch launch) {
        return new Run(
                Memberships.nameOf(tx, launch.memberId()),
                launch.startedAt(),
                caller.sees(null) ? launch.goal() : null,
                Optional.ofNullable(launch.parent())
                        .flatMap(id -> Tasks.visible(tx, caller, id))
                        .map(Task::name)
                        .orElse(null),
                launch.integrate(),
                launch.limits(),
                launch.attempts(),
                launch.spentUsd(),
                tx.number(
                        "select sum(coalesce(input_tokens, 0) + coalesce(output_tokens, 0)) as n from attempts where launch_id = ?",
                        launch.id()),
                launch.stopped() ? null : launch.pause(tx).orElse(null),
                launch.stopped() ? List.of() : Forecast.warnings(tx, team, launch));
    }

    private static List<Ready> ready(Tx tx, Caller caller, Team team) {
        Where where = new Where(
                        "h.project_id = ? and l.team = ? and d.state = 'in_review' and d.verdict is null",
                        caller.projectId(),
                        team.name())
                .and("h.checked_head = coalesce(d.head, 'none')")
                .andAmong("t.workstream", caller.workstreams());
        return tx.list(
                "select t.id, t.title, d.review_id, d.head from handovers h join launches l on l.id = h.launch_id"
                        + " join deliveries d on d.id = h.delivery_id join tasks t on t.id = h.task_id where "
                        + where.sql() + " order by d.id limit ?",
                row -> new Ready(
                        TaskIds.name(row.number("id")),
                        Texts.cut(row.text("title"), 100),
                        row.text("review_id"),
                        row.textOrNull("head")),
                where.parameters(Limits.LARGEST_PAGE));
    }

    private static List<AttemptView> views(Tx tx, Caller caller, List<Attempt> attempts) {
        return attempts.stream()
                .flatMap(attempt -> AttemptView.of(tx, caller, attempt).stream())
                .toList();
    }
}
