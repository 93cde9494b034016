package dev.ropewalk.inspector.teams;

import dev.ropewalk.inspector.Forms;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Visit;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.drafts.Identity;
import dev.ropewalk.teams.drafts.Managing;
import dev.ropewalk.teams.launch.Launching;
import dev.ropewalk.work.review.Standings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forms that are more than one operation with flat arguments: the editor, Launch, Trash and Approve. */
public final class TeamForms {
    private static final List<String> MEMBER_FIELDS =
            List.of("name", "role", "runtime", "model", "effort", "workflow", "labels");

    /** What the editor shows; a new team is absent. */
    public record Editor(@Nullable Team team, List<String> runtimes) {}

    private TeamForms() {}

    static void route(Pages pages, String section) {
        pages.get(
                "/teams/new",
                visit -> visit.show(section, "New team", "teams/edit", new Editor(null, runtimes(visit))));
        pages.get(
                "/team/{name}/edit",
                visit -> visit.show(
                        section,
                        "Edit team",
                        "teams/edit",
                        new Editor(
                                visit.call("team_get", Team.Reply.class, "teamName", visit.path("name"))
                                        .team(),
                                runtimes(visit))));
        pages.post(
                "/teams/new",
                visit -> save(visit, "team_create", visit.form("teamName").strip(), "runtimeSelectionVersion", 1));
        pages.post(
                "/team/{name}/edit",
                visit -> save(
                        visit,
                        "team_update",
                        visit.path("name"),
                        "expectedRevision",
                        Forms.number(visit.form("revision"))));
        pages.post("/team/{name}/trash", visit -> {
            visit.call(
                    "team_trash",
                    Team.Reply.class,
                    "expectedContext",
                    context(visit),
                    "teamName",
                    visit.path("name"),
                    "expectedRevision",
                    Forms.number(visit.form("revision")));
            visit.redirect(visit.frame("", "").url(section));
        });
        pages.post("/team/{name}/approve", visit -> {
            // Each box holds the head that the person was shown, so a later one is not approved unseen.
            for (String delivery : visit.context().formParams("delivery")) {
                String[] parts = delivery.split(" ", 2);
                visit.call(
                        "review.decide",
                        Standings.Outcome.class,
                        "review_id",
                        parts[0],
                        "head",
                        parts.length > 1 ? parts[1] : null,
                        "decision",
                        "approve");
            }
            visit.redirect(visit.frame("", "").url("/team/" + visit.path("name")));
        });
        pages.post("/team/{name}/launch", visit -> {
            Map<String, Object> limits = new HashMap<>();
            Stream.of("atOnce", "perTask", "minutes", "total", "spendUsd")
                    .forEach(limit -> limits.put(limit, Forms.number(visit.form(limit))));
            open(
                    visit,
                    visit.call(
                                    "team.launch",
                                    Launching.Launched.class,
                                    "teamName",
                                    visit.path("name"),
                                    "goal",
                                    text(visit.form("goal")),
                                    "parent",
                                    text(visit.form("parent")),
                                    "integrate",
                                    text(visit.form("integrate")),
                                    "limits",
                                    limits)
                            .team());
        });
    }

    private static void save(Visit visit, String operation, String name, String argument, Object value) {
        open(
                visit,
                visit.call(
                                operation,
                                Team.Reply.class,
                                "expectedContext",
                                context(visit),
                                "teamName",
                                name,
                                argument,
                                value,
                                "description",
                                text(visit.form("description")),
                                "leadInstructions",
                                text(visit.form("leadInstructions")),
                                "members",
                                members(visit))
                        .team());
    }

    private static List<Map<String, Object>> members(Visit visit) {
        List<Map<String, Object>> members = new ArrayList<>();
        for (String field : MEMBER_FIELDS) {
            List<String> values = visit.context().formParams(field);
            for (int i = 0; i < values.size(); i++) {
                if (i == members.size()) {
                    members.add(new HashMap<>());
                }
                String value = text(values.get(i));
                if (!value.isEmpty()) {
                    members.get(i).put(field, field.equals("labels") ? List.of(value.split("\\s*,[\\s,]*")) : value);
                }
            }
        }
        return members;
    }

    private static void open(Visit visit, Team team) {
        visit.redirect(visit.frame("", "").url("/team/" + team.name()));
    }

    /** A signed-in person is in no doubt which hub this is, so a restart must not cost them what they typed. */
    private static Identity.Context context(Visit visit) {
        return visit.call("app_get_connection_info", Identity.Info.class).context();
    }

    private static List<String> runtimes(Visit visit) {
        return Stream.concat(
                        visit.call("team.connection", Managing.Connection.class).runners().stream()
                                .flatMap(runner -> runner.runtimes().stream()),
                        Stream.of("claude-code", "codex", "gemini-cli", "opencode"))
                .distinct()
                .toList();
    }

    private static String text(String typed) {
        return typed.replace("\r\n", "\n").strip();
    }
}
