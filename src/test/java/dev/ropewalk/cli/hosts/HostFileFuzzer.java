package dev.ropewalk.cli.hosts;

import dev.ropewalk.testing.Fuzzing;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A target for {@code scripts/fuzz}. */
public final class HostFileFuzzer {
    private static final Path FILE = Scratch.folder().resolve("config");

    private HostFileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Files.write(FILE, input);
        for (String host : List.of("codex", "claude-code", "opencode")) {
            Fuzzing.refusesOrAccepts(() -> new HostConfig(Host.named(host), FILE).add(HostConfigTest.BRIDGE));
            Fuzzing.refusesOrAccepts(() -> new HostConfig(Host.named(host), FILE).remove());
        }
    }
}
