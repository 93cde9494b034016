package dev.ropewalk.cli.admin;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "member",
        aliases = "members",
        description = "Add people to the project, and set their roles.",
        subcommands = {
            MemberCommands.Add.class,
            MemberCommands.Show.class,
            MemberCommands.Update.class,
            MemberCommands.Remove.class
        },
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk member add dev --role developer")
public final class MemberCommands {
    private static final String ROLES = "reader, auditor, developer, reviewer, maintainer or admin.";
    private static final String MEMBER = "A name, e-mail address or id.";

    @Command(
            name = "add",
            description = "Add a member, and show their agent key and sign-in link, once.",
            footer = "  ropewalk member add reviewer --role reviewer --email reviewer@example.com")
    static final class Add extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "What others will know them by.")
        String name = "";

        @Option(names = "--role", paramLabel = "ROLE", description = ROLES + " Default developer.")
        String role = "developer";

        @Option(names = "--email", paramLabel = "ADDRESS", description = "For sign-in by mail.")
        @Nullable
        String email;

        @Option(names = "--workstream", paramLabel = "KEY", split = ",", description = "Limit them to these.")
        @Nullable
        List<String> workstreams;

        @Override
        protected void run(HubClient hub) {
            show(
                    hub.call(
                            "member.add",
                            arguments("name", name, "role", role, "email", email, "workstreams", workstreams)),
                    added -> {
                        Table.fields(added, "member", "key_id", "key", "signin_url", "next");
                        Terminal.print("\n" + added.path("instruction").asString(""));
                        Terminal.note(
                                "Shown only now. The link is for the person, and the instruction for their agent.");
                    });
        }
    }

    @Command(name = "list", description = "List the members.", footer = "  ropewalk member list")
    static final class Show extends ClientCommand {
        @Override
        protected void run(HubClient hub) {
            show(
                    hub.callAllPages("members.list", arguments(), "members"),
                    all -> Table.print(all.path("members"), "id", "role", "email", "workstreams", "name"));
        }
    }

    @Command(
            name = "update",
            description = "Change a member's role or details. It holds from their next call.",
            footer = {"  ropewalk member update dev --role reviewer", "  ropewalk member update dev --clear workstreams"
            })
    static final class Update extends ClientCommand {
        @Parameters(paramLabel = "MEMBER", description = MEMBER)
        String member = "";

        @Option(names = "--role", paramLabel = "ROLE", description = ROLES)
        @Nullable
        String role;

        @Option(names = "--name", paramLabel = "NAME", description = "A new name.")
        @Nullable
        String name;

        @Option(names = "--email", paramLabel = "ADDRESS", description = "A new e-mail address.")
        @Nullable
        String email;

        @Option(names = "--workstream", paramLabel = "KEY", split = ",", description = "Limit them to these.")
        @Nullable
        List<String> workstreams;

        @Option(names = "--clear", paramLabel = "FIELD", split = ",", description = "email, workstreams or both.")
        @Nullable
        List<String> clear;

        @Override
        protected void run(HubClient hub) {
            JsonNode changes = arguments(
                    "member",
                    member,
                    "role",
                    role,
                    "name",
                    name,
                    "email",
                    email,
                    "workstreams",
                    workstreams,
                    "clear",
                    clear);
            show(
                    hub.call("member.update", changes),
                    now -> Table.fields(now.path("member"), "name", "role", "email", "workstreams"));
        }
    }

    @Command(
            name = "remove",
            description = "Remove a member from the project.",
            footer = "  ropewalk member remove dev")
    static final class Remove extends ClientCommand {
        @Parameters(paramLabel = "MEMBER", description = MEMBER)
        String member = "";

        @Override
        protected void run(HubClient hub) {
            show(hub.call("member.remove", arguments("member", member)), _ -> Terminal.print("Removed " + member));
        }
    }
}
