package dev.ropewalk.cli.admin;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "key",
        aliases = "keys",
        description = "Mint, replace and revoke agents' keys.",
        subcommands = {
            KeyCommands.Mint.class,
            KeyCommands.Show.class,
            KeyCommands.Replace.class,
            KeyCommands.Revoke.class,
            KeyCommands.Delete.class
        },
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk key mint laptop")
public final class KeyCommands {
    @Command(
            name = "mint",
            description = "Make a key and print it, once.",
            footer = {
                "  export ROPEWALK_API_KEY=$(ropewalk key mint laptop)",
                "  ropewalk key mint ci --scope work:read,checks:report --expires-in-days 90"
            })
    static final class Mint extends ClientCommand {
        @Parameters(paramLabel = "LABEL", description = "What the key is for.")
        String label = "";

        @Option(
                names = {"--scope", "--scopes"},
                paramLabel = "SCOPE",
                split = ",",
                description = "Default: those of an agent in the member's role.")
        @Nullable
        List<String> scopes;

        @Option(names = "--member", paramLabel = "MEMBER", description = "Whose key it is, if not yours.")
        @Nullable
        String member;

        @Option(names = "--expires-in-days", paramLabel = "N", description = "Default: never.")
        @Nullable
        Integer days;

        @Override
        protected void run(HubClient hub) {
            JsonNode request = arguments("label", label, "scopes", scopes, "member", member, "expires_in_days", days);
            show(hub.call("key.mint", request), KeyCommands::printKey);
        }
    }

    @Command(
            name = "list",
            description = "List keys, connectors and logins.",
            footer = "  ropewalk key list --member dev")
    static final class Show extends ClientCommand {
        @Option(names = "--member", paramLabel = "MEMBER", description = "Only theirs.")
        @Nullable
        String member;

        @Override
        protected void run(HubClient hub) {
            show(
                    hub.callAllPages("keys.list", arguments("member", member), "keys"),
                    all -> Table.print(
                            all.path("keys"),
                            "key_id",
                            "member",
                            "kind",
                            "status",
                            "last_used_at",
                            "expires_at",
                            "label"));
        }
    }

    /** A command that calls the operation of its own name on one key. */
    abstract static class OnOneKey extends ClientCommand {
        @Parameters(paramLabel = "KEY_ID", description = "An id from `ropewalk key list`.")
        String keyId = "";

        @Override
        protected void run(HubClient hub) {
            String operation = "key." + getClass().getAnnotation(Command.class).name();
            show(hub.call(operation, arguments("key_id", keyId)), this::print);
        }

        void print(JsonNode result) {
            Terminal.print(keyId + " is " + result.path("status").asString());
        }
    }

    @Command(
            name = "replace",
            description = "Revoke a key and print its successor, which keeps its sessions.",
            footer = "  ropewalk key replace KEY_ID")
    static final class Replace extends OnOneKey {
        @Override
        void print(JsonNode result) {
            printKey(result);
        }
    }

    @Command(name = "revoke", description = "Refuse a key from its next call.", footer = "  ropewalk key revoke KEY_ID")
    static final class Revoke extends OnOneKey {}

    @Command(name = "delete", description = "Take a revoked key off the list.", footer = "  ropewalk key delete KEY_ID")
    static final class Delete extends OnOneKey {}

    private static void printKey(JsonNode minted) {
        String id = minted.path("key_id").asString();
        if (!minted.has("key")) {
            throw Problem.invalid(
                    "The key " + id + " was made, but the reply that showed it was lost.",
                    "Run `ropewalk key replace " + id + "`.");
        }
        Terminal.print(minted.path("key").asString());
        Terminal.note("This is key " + id + ". It is shown only now.");
    }
}
