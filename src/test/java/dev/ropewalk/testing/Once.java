package dev.ropewalk.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What is costly to make of the built jar, and is shared by all of a run's JVMs. */
final class Once {
    private Once() {}

    /** A folder under target/, filled anew whenever the jar is newer. */
    static Path folder(String name, Consumer<Path> fill) {
        Path folder = Path.of("target", name).toAbsolutePath();
        Path done = folder.resolve("done");
        return Io.unchecked(() -> {
            try (var channel = FileChannel.open(Path.of(folder + ".lock"), CREATE, WRITE);
                    var _ = channel.lock()) {
                if (!Files.exists(done)
                        || Files.getLastModifiedTime(done).compareTo(Files.getLastModifiedTime(Jar.FILE)) < 0) {
                    Folders.delete(folder);
                    fill.accept(Files.createDirectory(folder));
                    Files.createFile(done);
                }
            }
            return folder;
        });
    }
}
