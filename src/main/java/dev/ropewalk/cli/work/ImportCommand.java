package dev.ropewalk.cli.work;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Progress;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.imports.Import;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Bring in a backlog, all or nothing. Run again, it adds only what is new.",
        footer = {"  ropewalk import examples/shortener", "  ropewalk import .beads/issues.jsonl --dry-run"})
public final class ImportCommand extends ClientCommand {
    @Parameters(
            paramLabel = "PATH",
            description =
                    "A Backlog.md folder, a beads issues.jsonl, a Task Master tasks.json, a CSV file or an export.")
    Path path = Path.of("");

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    boolean dryRun;

    @Override
    protected void run(HubClient hub) {
        Object outcome;
        try (var progress = new Progress("Importing")) {
            outcome = new Import(hub, progress::show).run(path, dryRun, timeout);
        }
        Terminal.json(outcome);
    }
}
