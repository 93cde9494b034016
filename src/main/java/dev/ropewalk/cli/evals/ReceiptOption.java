package dev.ropewalk.cli.evals;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where a command keeps its {@link dev.ropewalk.client.evals.Receipt}. */
final class ReceiptOption {
    @Option(
            names = "--receipt",
            required = true,
            paramLabel = "FILE",
            description = "Written first; repeat the command with it after any interruption.")
    Path file = Path.of("");
}
