package dev.ropewalk.cli.account;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import java.util.Map;
import picocli.CommandLine.Command;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "status",
        description = "Ask the hub who you are and which projects you reach.",
        footer = {"  ropewalk status", "  ropewalk status --profile work --format json"})
public final class StatusCommand extends ClientCommand {
    @Override
    protected void run(HubClient hub) {
        Target target = hub.target();
        ObjectNode status = arguments(
                "api_base", target.base().toString(),
                "source", target.credential().source(),
                "organization", target.organization(),
                "project", target.project());
        hub.callHub("whoami", Map.of()).forEachEntry(status::set);
        show(status, _ -> {
            Table.fields(status, "api_base", "member", "source", "organization", "project");
            Terminal.print("");
            Table.print(status.path("projects"), "key", "organization", "role", "name");
        });
    }
}
