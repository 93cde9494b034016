package dev.ropewalk.cli.account;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "open",
        description = "Open the Inspector in your browser, signed in.",
        footer = {"  ropewalk open", "  ropewalk open --no-browser"})
public final class OpenCommand extends ClientCommand {
    @Option(names = "--no-browser", description = "Only print the link, which is good once, for 15 minutes.")
    boolean noBrowser;

    @Override
    protected void run(HubClient hub) {
        JsonNode link = hub.callHub("signin.link", Map.of());
        String url = link.required("url").asString();
        show(link, _ -> Terminal.print(url));
        if (!noBrowser) {
            Browser.open(url);
        }
    }
}
