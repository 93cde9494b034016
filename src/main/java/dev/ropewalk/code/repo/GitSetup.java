package dev.ropewalk.code.repo;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.WindowCacheConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Makes JGit the same on every machine: it reads no configuration of the user's or the system's, and writes none. */
final class GitSetup extends SystemReader.Delegate {
    static {
        SystemReader.setInstance(new GitSetup());

        var windows = new WindowCacheConfig();
        windows.setPackedGitLimit(32 << 20);
        windows.setPackedGitWindowSize(32 << 10);
        windows.setExposeStatsViaJmx(false);
        windows.install();
    }

    private GitSetup() {
        super(SystemReader.getInstance());
    }

    /** Lays out an empty bare repository. It will never hold refs: those are read from the database. */
    static File layOut(Path directory) throws IOException {
        Files.createDirectories(directory.resolve("objects/pack"));
        Files.createDirectories(directory.resolve("refs"));
        Files.writeString(directory.resolve("HEAD"), "ref: refs/heads/main\n");
        Files.writeString(
                directory.resolve("config"), "[core]\nbare = true\n[gc]\nauto = 0\n[receive]\nautogc = false\n");
        return directory.toFile();
    }

    @Override
    public FileBasedConfig openUserConfig(Config parent, FS fs) {
        return empty(parent, fs);
    }

    @Override
    public FileBasedConfig openSystemConfig(Config parent, FS fs) {
        return empty(parent, fs);
    }

    @Override
    public FileBasedConfig openJGitConfig(Config parent, FS fs) {
        return empty(parent, fs);
    }

    private static FileBasedConfig empty(Config parent, FS fs) {
        return new FileBasedConfig(parent, null, fs) {
            // Told nothing of the file system's clock, JGit would measure it, with files in folders that we delete.
            @Override
            public @Nullable String getString(String section, String subsection, String name) {
                return section.equals("filesystem") && name.equals("timestampResolution")
                        ? "1 second"
                        : super.getString(section, subsection, name);
            }

            @Override
            public void load() {}

            @Override
            public void save() {}

            @Override
            public boolean isOutdated() {
                return false;
            }
        };
    }
}
