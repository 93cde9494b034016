package dev.ropewalk.client.imports;

import dev.ropewalk.testing.Fuzzing;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A target for {@code scripts/fuzz}. Each input is read as a file of any format, and as a Backlog.md task. */
public final class ImportFuzzer {
    private static final Path FOLDER = Scratch.folder();

    private ImportFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path task = Files.write(Files.createDirectories(FOLDER.resolve("tasks")).resolve("task-1 - A.md"), input);
        for (Path source : List.of(task, FOLDER)) {
            try (var gathered = new Gathered(source)) {
                Fuzzing.refusesOrAccepts(() -> {
                    Sources.read(source, gathered);
                    return gathered;
                });
            }
        }
    }
}
