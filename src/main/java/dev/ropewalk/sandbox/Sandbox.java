package dev.ropewalk.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Runs untrusted commands in bubblewrap. Where that does not work, nothing runs. */
public final class Sandbox implements AutoCloseable {
    private static final Job.Allowance TRIAL = new Job.Allowance(Duration.ofSeconds(10), 64 << 20, 8, 1 << 20, 4096);

    private final Path hidden;

    // Platform threads: bubblewrap dies with the thread that started it, and a pipe would block a carrier.
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("sandbox-", 0).daemon().factory());

    private @Nullable Path home;
    private volatile boolean asRoot;
    private volatile boolean proven;

    /** @param hidden the hub's data, which stays out of sight even if it lies among the system's files */
    public Sandbox(Path hidden) {
        this.hidden = hidden;
    }

    /** Refuses with {@code sandbox_unavailable} unless a trial command runs. */
    public void require() {
        if (proven) {
            return;
        }
        Path folder = newFolder();
        try {
            var said = new ByteArrayOutputStream();
            Job trial = new Job(List.of("true"), folder, Map.of(), false, TRIAL);
            if (start(trial, InputStream.nullInputStream(), said, said).exitCode() != 0) {
                throw new Problem(
                        501,
                        "sandbox_unavailable",
                        "The hub has no working sandbox, so nothing was run: "
                                + Texts.cut(said.toString(UTF_8).strip(), 300),
                        "Run the hub on Linux (x86-64 or ARM64) with bubblewrap 0.8 or later (`apt install bubblewrap`) and user"
                                + " namespaces allowed; docs/code.md has the steps for Ubuntu and containers.");
            }
            proven = true;
        } finally {
            Folders.delete(folder);
        }
    }

    /** Runs the job to its end. None of its processes outlives this call. */
    public Outcome run(Job job, InputStream stdin, OutputStream stdout, OutputStream stderr) {
        require();
        return start(job, stdin, stdout, stderr);
    }

    /** An empty folder that jobs can be given and the machine's other users cannot reach. The caller deletes it. */
    public Path newFolder() {
        return Io.unchecked(() -> handOver(Files.createTempDirectory(home(), "app")));
    }

    /** Lets jobs use a file or folder that the hub made inside one from {@link #newFolder}. */
    public Path handOver(Path path) throws IOException {
        return asRoot ? Files.setAttribute(path, "unix:uid", Bubblewrap.STRANGER, LinkOption.NOFOLLOW_LINKS) : path;
    }

    private Outcome start(Job job, InputStream stdin, OutputStream stdout, OutputStream stderr) {
        return Io.await(threads.submit(() -> {
            Path script =
                    handOver(Files.writeString(Files.createTempFile(home(), "start", ""), Bubblewrap.script(job)));
            Path filter = Files.write(Files.createTempFile(home(), "filter", ""), Syscalls.filter());
            try {
                var builder = new ProcessBuilder(Bubblewrap.command(job, script, filter, asRoot, hidden.toRealPath()));
                builder.environment().clear();
                builder.environment().put("PATH", Bubblewrap.PATH);
                return new Watch(builder.start(), job.allowance()).untilEnd(threads, stdin, stdout, stderr);
            } finally {
                Files.deleteIfExists(script);
                Files.deleteIfExists(filter);
            }
        }));
    }

    /** It cannot be in the hub's data directory, which root's jobs may not even pass through. */
    private synchronized Path home() throws IOException {
        if (home == null || !Files.isDirectory(home)) {
            home = Folders.temporary("sandbox");
            asRoot = Files.getAttribute(home, "unix:uid").equals(0);
            if (asRoot) {
                Files.setAttribute(home, "unix:gid", Bubblewrap.STRANGER);
                Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx--x---"));
            }
        }
        return home;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
        synchronized (this) {
            if (home != null) {
                Folders.delete(home);
            }
        }
    }
}
