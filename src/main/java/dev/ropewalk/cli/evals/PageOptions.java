package dev.ropewalk.cli.evals;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which page of a read. */
final class PageOptions {
    @Option(names = "--limit", paramLabel = "N", description = "How many to show: 20 unless given, at most 100.")
    @Nullable
    Integer limit;

    @Option(names = "--offset", paramLabel = "N", description = "The next_offset of the page before.")
    @Nullable
    Integer offset;
}
