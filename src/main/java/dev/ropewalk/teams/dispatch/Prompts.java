package dev.ropewalk.teams.dispatch;

import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Json;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.Teammate;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.claims.Taking;
import dev.ropewalk.work.read.Briefing;
import org.jspecify.annotations.Nullable;

/** What each agent is told. It has no memory of earlier attempts, so the ledger's whole briefing comes with it. */
final class Prompts {
    private Prompts() {}

    static String plan(Team team, Launch launch) {
        String members = team.workers().stream()
                .map(member -> "- " + member.name() + " (" + member.role() + "): "
                        + (member.wanted().isEmpty()
                                ? "any task"
                                : "only tasks labelled " + String.join(" or ", member.wanted())))
                .collect(joining("\n"));
        return introduction(team, team.lead())
                + section("Instructions for the lead", team.leadInstructions())
                + """
                Plan the goal below into tasks, then end your turn. Read the repository in this folder, and change nothing in it.
                Look at the ledger first (work_query, op work.list), so that you add nothing twice. Create the tasks in one call \
                of work_command with op task.create_many.%s Give each a description, an acceptance list, its paths and its \
                depends_on, and keep it to what one agent does in under %d minutes. These members will take them:
                %s

                """.formatted(
                                launch.parent() == null
                                        ? ""
                                        : " Each must have the parent " + TaskIds.name(launch.parent()) + ".",
                                launch.limits().minutes(),
                                members)
                + section("The goal", launch.goal());
    }

    static String work(Team team, Launch launch, Teammate member, Taking.Taken taken) {
        return introduction(team, member)
                + section("The team's goal", launch.goal())
                + """
                The task %s is claimed for you, and the claim is renewed for you. Work on it alone, in this folder, which is \
                its own git worktree. An earlier attempt may have left commits or unsaved changes here: look, and go on from \
                them and from the checkpoint. If a delivery was returned, `review` says why.
                Every op below belongs to the tool work_command, and takes session_id %s and fence %d.
                1. execution.start, with the context_hash below.
                2. Do the work. Save progress with session.checkpoint. Commit; do not push.
                3. execution.report.
                4. delivery.submit_and_request_review, with a summary, and as head what `git rev-parse HEAD` prints. Then end your turn.
                If only a person can decide something, checkpoint, call wait.open and end your turn: you are started again with \
                the answer. Tell teammates what they need to know with task.comment.

                """.formatted(taken.briefing().task().id(), taken.sessionId(), taken.fence())
                + section("The task", Json.text(taken.briefing()));
    }

    static String review(Team team, Teammate member, Briefing briefing) {
        return introduction(team, member)
                + """
                A teammate has delivered %s, and this folder is a checkout of the delivery. Look it over against the task, and \
                change nothing. If it must be mended, return it: work_command with op review.decide, decision return, and a \
                comment that says what to mend. Otherwise say what you checked with op task.comment; approving is for a \
                person. Then end your turn.

                """.formatted(briefing.task().id())
                + section("The task", Json.text(briefing));
    }

    private static String introduction(Team team, Teammate member) {
        return "You are " + member.name() + " (" + member.role() + ") in the Ropewalk team " + team.name()
                + ". Nobody is watching this session.\n\n" + section("The team", team.description())
                + section("Your workflow", member.workflow());
    }

    private static String section(String heading, @Nullable String text) {
        return text == null ? "" : "## " + heading + "\n" + text + "\n\n";
    }
}
