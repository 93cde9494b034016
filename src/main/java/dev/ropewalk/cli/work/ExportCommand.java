package dev.ropewalk.cli.work;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Progress;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "export",
        description = "Print the ledger as JSON Lines, one task with its history on each.",
        footer = "  ropewalk export > ledger.jsonl")
public final class ExportCommand extends ClientCommand {
    @Override
    protected void run(HubClient hub) {
        long total = hub.call("work.list", arguments("limit", 1)).path("total").asLong();
        try (var progress = new Progress("Exporting")) {
            String cursor = null;
            long written = 0;
            do {
                JsonNode page = hub.call("export.read", arguments("cursor", cursor));
                System.out.print(page.path("tasks")
                        .valueStream()
                        .map(task -> Terminal.escaped(Json.text(task)) + "\n")
                        .collect(Collectors.joining()));
                if (System.out.checkError()) {
                    throw Problem.invalid("The export could not be written to its end.", "Check the disk or the pipe.");
                }
                written += page.path("tasks").size();
                progress.show(written, total);
                cursor = page.path("next_cursor").stringValue(null);
            } while (cursor != null);
        }
    }
}
