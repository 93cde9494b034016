package dev.ropewalk.work.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Credential;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.client.imports.Import;
import dev.ropewalk.testing.OnBothDatabases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Imports files into the test's project with the command line's own client. */
abstract class WithImports extends OnBothDatabases {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @TempDir
    Path folder;

    @CanIgnoreReturnValue
    Path write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @CanIgnoreReturnValue
    Importing.Outcome importing(Path path) {
        return importing(path, false);
    }

    Importing.Outcome importing(Path path, boolean dryRun) {
        var target = new Target(
                ApiBase.parse(hub.url().toString()), new Credential.Key(owner.key(), "a test"), owner.project(), null);
        return new Import(new HubClient(target, PATIENCE), (_, _) -> {}).run(path, dryRun, PATIENCE);
    }

    JsonNode task(String name) {
        return owner.call("work.prepare", "task", name, "max_context_bytes", 250_000)
                .path("task");
    }

    long total() {
        return owner.call("work.list").path("total").asLong();
    }

    static void assertCounts(Importing.Outcome outcome, long created, long updated, long unchanged) {
        assertThat(List.of(outcome.created(), outcome.updated(), outcome.unchanged()))
                .as("%s", outcome)
                .containsExactly(created, updated, unchanged);
    }
}
