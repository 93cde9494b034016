package dev.ropewalk.cli.teams;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "team",
        aliases = "teams",
        description = "Launch teams of agents, watch them and stop them.",
        subcommands = {
            TeamCommands.All.class,
            TeamShowCommand.class,
            TeamCommands.Create.class,
            LaunchCommand.class,
            TeamCommands.Stop.class,
            TeamCommands.Resume.class,
            TeamCommands.Trash.class,
            TeamCommands.Restore.class,
            TeamCommands.Delete.class,
            TeamLogsCommand.class
        },
        footerHeading = Main.EXAMPLES,
        footer = {
            "  ropewalk team launch night --integrate night",
            "  ropewalk team show night",
            "  ropewalk team logs night T-12"
        })
public final class TeamCommands {

    /** A command about one team. */
    abstract static class OfTeam extends ClientCommand {
        @Parameters(index = "0", paramLabel = "TEAM", description = "The team's name.")
        String teamName = "";

        /** Makes a change, and says what state it leaves the team in. */
        void change(HubClient hub, String operation, @Nullable Object... more) {
            show(
                    hub.call(operation, arguments(more).put("teamName", teamName)),
                    reply -> Terminal.print(
                            teamName + " is " + reply.at("/team/state").asString("deleted")));
        }

        static JsonNode context(HubClient hub) {
            return hub.call("app_get_connection_info", Map.of()).path("context");
        }
    }

    @Command(name = "list", description = "List the teams, trashed ones too.", footer = "  ropewalk team list")
    static final class All extends ClientCommand {
        @Override
        protected void run(HubClient hub) {
            show(
                    hub.callAllPages("team_list", arguments(), "teams"),
                    all -> Table.print(all.path("teams"), "teamName", "state", "members", "description"));
        }
    }

    @Command(
            name = "create",
            description = "Save a simple draft. The Inspector and team_create can say more of each member.",
            footer = "  ropewalk team create night lead:claude-code dev:codex reviewer:claude-code")
    static final class Create extends OfTeam {
        @Parameters(
                index = "1..*",
                arity = "1..*",
                paramLabel = "ROLE:RUNTIME",
                description = "A member, named after its role: dev, dev-2.")
        List<String> members = new ArrayList<>();

        @Override
        protected void run(HubClient hub) {
            Map<String, Integer> ofRole = new HashMap<>();
            List<ObjectNode> described = new ArrayList<>();
            for (String member : members) {
                String[] parts = member.split(":", 2);
                int nth = ofRole.merge(parts[0], 1, Integer::sum);
                described.add(arguments(
                        "name",
                        nth == 1 ? parts[0] : parts[0] + "-" + nth,
                        "role",
                        parts[0],
                        "runtime",
                        parts.length > 1 ? parts[1] : null));
            }
            change(
                    hub,
                    "team_create",
                    "expectedContext",
                    context(hub),
                    "runtimeSelectionVersion",
                    1,
                    "members",
                    described);
        }
    }

    @Command(
            name = "stop",
            description = "End a team's agents. Their worktrees stay.",
            footer = "  ropewalk team stop night")
    static final class Stop extends OfTeam {
        @Override
        protected void run(HubClient hub) {
            change(hub, "team.stop");
        }
    }

    @Command(
            name = "resume",
            description = "Give a team, or a task, that has reached a limit the same allowance again.",
            footer = "  ropewalk team resume night T-12")
    static final class Resume extends OfTeam {
        @Parameters(index = "1", arity = "0..1", paramLabel = "TASK", description = "The task to try again.")
        @Nullable
        String task;

        @Override
        protected void run(HubClient hub) {
            change(hub, "team.resume", "task", task);
        }
    }

    @Command(name = "trash", description = "Move a team to the trash.", footer = "  ropewalk team trash night")
    static final class Trash extends OfTeam {
        @Override
        protected void run(HubClient hub) {
            change(
                    hub,
                    "team_trash",
                    "expectedContext",
                    context(hub),
                    "expectedRevision",
                    hub.call("team_get", arguments("teamName", teamName)).at("/team/revision"));
        }
    }

    @Command(name = "restore", description = "Take a team out of the trash.", footer = "  ropewalk team restore night")
    static final class Restore extends OfTeam {
        @Override
        protected void run(HubClient hub) {
            change(hub, "team.restore");
        }
    }

    @Command(
            name = "delete",
            description = "Delete a trashed team and its transcripts for good.",
            footer = "  ropewalk team delete night")
    static final class Delete extends OfTeam {
        @Override
        protected void run(HubClient hub) {
            change(hub, "team.delete");
        }
    }
}
