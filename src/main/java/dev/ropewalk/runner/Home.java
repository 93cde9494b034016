package dev.ropewalk.runner;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Io;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The folder in which a runner keeps its id and worktrees. It is locked, as two of one id would end each other's attempts. */
record Home(Path folder, String runnerId, FileChannel lock) implements Closeable {
    /** Each repository has one for each project. */
    static Home open(Environment env, Path checkout, Path gitFolder, String projectId) {
        Path folder = env.folder("XDG_STATE_HOME", ".local/state")
                .resolve("ropewalk")
                .resolve(checkout.getFileName() + "-"
                        + Hashes.sha256(gitFolder + " " + projectId).substring(0, 8));
        FileChannel lock = Io.unchecked(() -> lock(folder));
        Path id = folder.resolve("id");
        if (!Files.exists(id)) {
            TextFiles.replace(id, Ids.next("runner"));
        }
        return new Home(folder, TextFiles.read(id).strip(), lock);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static FileChannel lock(Path folder) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        FileChannel channel =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw Failures.misconfigured(
                    "Another runner is using this checkout for this project.", "Stop it, or raise its max_parallel.");
        }
        return channel;
    }
}
