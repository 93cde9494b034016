package dev.ropewalk.inspector.teams;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Page;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Say;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.AttemptView;
import dev.ropewalk.teams.attempts.Transcripts;
import dev.ropewalk.teams.drafts.Drafts;
import dev.ropewalk.teams.drafts.Managing;
import dev.ropewalk.teams.launch.Progress;
import java.util.List;
import java.util.Locale;

/** The teams, one team as it runs, an attempt's transcript, and the connection panel. */
public final class TeamPages {
    private static final String SECTION = "/teams";

    public record Overview(Drafts.Listing listing, Managing.Connection connection) {
        public List<Drafts.Listed> teams(boolean trashed) {
            return listing.teams().stream()
                    .filter(team -> (team.state() == Team.State.TRASHED) == trashed)
                    .toList();
        }

        /** The prompt ends with the change, which the page fills in as it is typed. */
        public String promptBeforeTheChange() {
            return connection.prompt().substring(0, connection.prompt().lastIndexOf(": ") + 2);
        }
    }

    private TeamPages() {}

    public static void route(Pages pages) {
        pages.get(
                SECTION,
                visit -> visit.show(
                        SECTION,
                        "Teams",
                        "teams/list",
                        new Overview(
                                visit.call(
                                        "team_list",
                                        Drafts.Listing.class,
                                        "limit",
                                        Limits.LARGEST_PAGE,
                                        "cursor",
                                        visit.query("cursor")),
                                visit.call("team.connection", Managing.Connection.class))));
        pages.get("/team/{name}", visit -> {
            visit.followTimer();
            String name = visit.path("name");
            visit.show(
                    SECTION,
                    name,
                    "teams/team",
                    visit.call(
                            "team.progress",
                            Progress.Report.class,
                            "teamName",
                            name,
                            "limit",
                            30,
                            "cursor",
                            visit.query("cursor")));
        });
        pages.get(
                "/team/{name}/approve",
                visit -> visit.show(
                        SECTION,
                        "Approve deliveries",
                        "teams/approve",
                        visit.call("team.progress", Progress.Report.class, "teamName", visit.path("name"))));
        pages.get("/attempts/{id}", visit -> {
            Transcripts.Transcript read = visit.call(
                    "attempt.get",
                    Transcripts.Transcript.class,
                    "attempt_id",
                    visit.path("id"),
                    "after",
                    Page.position(visit.query("after"), 0));
            if (read.attempt().outcome() == null && !read.more()) {
                visit.followTimer();
            }
            visit.show(SECTION, "Attempt", "teams/attempt", read);
        });
        pages.get(
                "/settings/connection",
                visit -> visit.show(
                        "/settings",
                        "External agent connection",
                        "teams/connection",
                        visit.call("team.connection", Managing.Connection.class)));
        TeamForms.route(pages, SECTION);
    }

    public static String dollars(double amount) {
        return String.format(Locale.ROOT, "$%,.2f", amount);
    }

    /** What a host reported; empty if it reported nothing. */
    public static String usage(Attempt.Usage usage) {
        long tokens = requireNonNullElse(usage.inputTokens(), 0L) + requireNonNullElse(usage.outputTokens(), 0L);
        return (tokens == 0 ? "" : Say.count(tokens) + " tokens")
                + (usage.costUsd() == null ? "" : " " + dollars(usage.costUsd()));
    }

    public static String subject(AttemptView attempt) {
        return switch (attempt.kind()) {
            case WORK -> attempt.task() + " " + attempt.title();
            case REVIEW -> "Looking over " + attempt.task();
            case CHECK -> "Checking " + attempt.task();
            case PLAN -> "Planning the goal";
            case MANAGE -> "Managing teams";
        };
    }
}
