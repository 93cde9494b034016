package dev.ropewalk.teams;

import dev.ropewalk.access.Member;
import dev.ropewalk.access.Memberships;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One spell of a team's running.
 *
 * @param memberId the person to whom all its agents belong
 * @param planned whether nothing is left to plan
 */
public record Launch(
        String id,
        long project,
        String team,
        String memberId,
        @Nullable String goal,
        @Nullable Long parent,
        @Nullable String integrate,
        Allowance limits,
        boolean planned,
        int attempts,
        double spentUsd,
        Instant startedAt,
        boolean stopped) {

    public static Launch load(Tx tx, String id) {
        return tx.one("select * from launches where id = ?", Launch::read, id).orElseThrow();
    }

    public static Optional<Launch> latest(Tx tx, long project, String team) {
        return tx.one(
                "select l.* from teams t join launches l on l.id = t.launch_id where t.project_id = ? and t.name = ?",
                Launch::read,
                project,
                team);
    }

    public static List<Launch> live(Tx tx, long project) {
        return tx.list(
                "select * from launches where project_id = ? and stopped_at is null order by id",
                Launch::read,
                project);
    }

    /** Its person, while they may still launch teams. */
    public Optional<Member> person(Tx tx) {
        return Memberships.find(tx, project, memberId)
                .filter(member -> member.role().scopes().contains(Scope.TEAMS_LAUNCH));
    }

    /** Why it starts nothing more until a person acts. */
    public Optional<String> pause(Tx tx) {
        if (attempts >= limits.total()) {
            return Optional.of("It has used all " + limits.total() + " of its attempts.");
        }
        if (limits.spendUsd() != null && spentUsd >= limits.spendUsd()) {
            return Optional.of(String.format(
                    Locale.ROOT, "It has spent $%.2f, and its cap is $%.2f.", spentUsd, limits.spendUsd()));
        }
        if (!planned
                && tx.number("select sum(counts) as n from attempts where launch_id = ? and kind = 'plan'", id)
                        >= limits.perTask()) {
            return Optional.of("Its lead made no task of the goal in " + limits.perTask() + " attempts.");
        }
        return person(tx).isPresent()
                ? Optional.empty()
                : Optional.of(
                        "The person who launched it may no longer launch teams. Stop it, and launch it yourself.");
    }

    private static Launch read(Row row) throws SQLException {
        return new Launch(
                row.text("id"),
                row.number("project_id"),
                row.text("team"),
                row.text("member_id"),
                row.textOrNull("goal"),
                row.numberOrNull("parent"),
                row.textOrNull("integrate"),
                row.json("limits", Allowance.class),
                row.flag("planned"),
                row.integer("attempts"),
                row.number("spent_micros") / 1e6,
                row.time("started_at"),
                row.timeOrNull("stopped_at") != null);
    }
}
