package dev.ropewalk.cli.admin;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "project",
        aliases = "projects",
        description = "Create projects, and change their settings.",
        subcommands = {ProjectCommands.Create.class, ProjectCommands.Show.class, ProjectCommands.Update.class},
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk project create api")
public final class ProjectCommands {
    @Command(
            name = "create",
            description = "Create a project, with you as its admin.",
            footer = "  ropewalk project create api --name 'Public API'")
    static final class Create extends ClientCommand {
        @Parameters(paramLabel = "KEY", description = "Its short name in addresses.")
        String key = "";

        @Option(names = "--name", paramLabel = "NAME", description = "Its name for people.")
        @Nullable
        String name;

        @Option(names = "--organization", paramLabel = "KEY", description = "Default: the one you work in.")
        @Nullable
        String organization;

        @Override
        protected void run(HubClient hub) {
            String within = organization != null ? organization : hub.target().organization();
            show(
                    hub.callHub("project.create", arguments("key", key, "name", name, "organization", within)),
                    _ -> Terminal.print("Created " + key + "; use it with --project " + key));
        }
    }

    @Command(name = "list", description = "List the projects that you reach.", footer = "  ropewalk project list")
    static final class Show extends ClientCommand {
        @Override
        protected void run(HubClient hub) {
            JsonNode projects = hub.callHub("whoami", arguments()).path("projects");
            show(
                    arguments("projects", projects),
                    _ -> Table.print(projects, "key", "id", "organization", "role", "name"));
        }
    }

    @Command(
            name = "update",
            description = "Change the project's name, brief or rules of acceptance.",
            footer = "  ropewalk project update --acceptance person --unblock-on merged")
    static final class Update extends ClientCommand {
        @Option(names = "--name", paramLabel = "NAME", description = "Its name for people.")
        @Nullable
        String name;

        @Option(names = "--brief", paramLabel = "TEXT", description = "What every agent should know of it.")
        @Nullable
        String brief;

        @Option(names = "--acceptance", paramLabel = "RULE", description = "independent, person, owner or checks.")
        @Nullable
        String acceptance;

        @Option(names = "--unblock-on", paramLabel = "FACT", description = "accepted, merged or verified.")
        @Nullable
        String unblockOn;

        @Option(names = "--auto-finalize", negatable = true, description = "Accept a task as soon as its rule is met.")
        @Nullable
        Boolean autoFinalize;

        @Override
        protected void run(HubClient hub) {
            JsonNode changes = arguments(
                    "name",
                    name,
                    "brief",
                    brief,
                    "acceptance",
                    acceptance,
                    "unblock_on",
                    unblockOn,
                    "auto_finalize",
                    autoFinalize);
            show(
                    hub.call("project.update", changes),
                    now -> Table.fields(
                            now.path("project"), "key", "name", "acceptance", "unblock_on", "auto_finalize", "brief"));
        }
    }
}
