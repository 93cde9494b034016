package dev.ropewalk.cli;

import dev.ropewalk.client.Environment;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the hub on this machine keeps its data, for the commands that work on it directly. */
final class DataOption {
    private final Environment env = Environment.ofProcess();

    @Option(names = "--data", paramLabel = "DIR", description = "Default ~/.local/share/ropewalk (ROPEWALK_DATA).")
    @Nullable
    String data;

    Path directory() {
        return env.given(data, "ROPEWALK_DATA")
                .map(Path::of)
                .orElseGet(env::dataDirectory)
                .toAbsolutePath();
    }

    Optional<String> databaseUrl() {
        return env.get("ROPEWALK_DATABASE_URL");
    }
}
