package dev.ropewalk.cli.teams;

import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Texts;
import dev.ropewalk.teams.launch.Trouble;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

@Command(
        name = "show",
        description = "Show a team's members, its spend and its latest attempts.",
        footer = "  ropewalk team show night")
final class TeamShowCommand extends TeamCommands.OfTeam {
    @Override
    protected void run(HubClient hub) {
        show(hub.call("team.progress", arguments("teamName", teamName)), report -> {
            Terminal.print(teamName + " is " + report.at("/team/state").asString());
            Table.fields(report.path("team"), "description");
            JsonNode launch = report.path("launch");
            Table.fields(launch, "by", "started_at", "goal", "parent", "integrate");
            Table.fields(launch, "attempts", "tokens", "spent_usd", "paused", "warnings");
            Terminal.print("");
            Table.print(report.at("/team/members"), "name", "role", "runtime", "model", "effort", "labels");
            printAttempts(report);
            hub.call("team.attention", arguments(), Trouble.Found.class).stuck().forEach(this::printIfOurs);
        });
    }

    private static void printAttempts(JsonNode report) {
        ArrayNode attempts = Json.MAPPER.createArrayNode();
        report.path("running")
                .forEach(attempt -> attempts.add(attempt.asObject().put("outcome", "running")));
        report.path("attempts").forEach(attempts::add);
        if (!attempts.isEmpty()) {
            Terminal.print("");
            attempts.forEach(attempt -> attempt.asObject()
                    .put("note", Texts.firstLine(attempt.path("note").asString(""))));
            Table.print(attempts, "id", "kind", "member", "outcome", "task", "note");
        }
    }

    private void printIfOurs(Trouble.Stuck stuck) {
        if (stuck.team().equals(teamName) && stuck.attempt() != null) {
            String task = stuck.attempt().task();
            Terminal.print("\n" + task + " is paused. " + stuck.why()
                    + (stuck.resumable() ? " To try again: ropewalk team resume " + teamName + " " + task : ""));
        }
    }
}
