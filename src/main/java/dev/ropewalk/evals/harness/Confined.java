package dev.ropewalk.evals.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Folders;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.sandbox.Job;
import dev.ropewalk.sandbox.Outcome;
import dev.ropewalk.sandbox.Sandbox;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Runs a harness's commands in the sandbox. Its archive is unpacked in there too, onto a disk of bounded size, so the
 * hub never writes a path that a user chose.
 */
public final class Confined {
    private static final String UNPACK =
            "mkdir /tmp/harness && cd /tmp/harness && tar -xf /app/harness.tar --no-same-owner </dev/null && ";
    private static final int LOG_CHARACTERS = 1_500;
    /** For the whole node, whatever the projects' profiles allow each Run. */
    private static final int AT_ONCE = 32;

    private final Blobs blobs;
    private final Sandbox sandbox;
    private final Semaphore room = new Semaphore(AT_ONCE, true);

    public Confined(Store store, Sandbox sandbox) {
        this.blobs = new Blobs(store);
        this.sandbox = sandbox;
    }

    /** An archive on this node's disk, ready to be run. */
    final class Stage implements AutoCloseable {
        private final Path app = sandbox.newFolder();
        /** No job sees this one. */
        private final Path scratch = sandbox.newFolder();

        private final Profiles.Compute compute;
        private final boolean network;
        private final Map<String, String> secrets;

        Stage(Profiles.Compute compute, boolean network, Map<String, String> secrets) {
            this.compute = compute;
            this.network = network;
            this.secrets = secrets;
        }

        void load(String blob) throws IOException {
            try (InputStream archive = blobs.open(blob)) {
                Files.copy(archive, app.resolve("harness.tar"));
            }
            sandbox.handOver(app.resolve("harness.tar"));
        }

        Path newFile() throws IOException {
            return Files.createTempFile(scratch, "job", "");
        }

        /** Runs a script in which {@code $1} is the harness's command. */
        Ended run(String script, String command, InputStream stdin, Path stdout) throws IOException {
            long disk = (long) compute.diskMb() << 20;
            var allowance = new Job.Allowance(
                    Duration.ofSeconds(compute.seconds()), (long) compute.memoryMb() << 20, 256, disk, disk);
            var job =
                    new Job(List.of("sh", "-c", UNPACK + script, "harness", command), app, secrets, network, allowance);
            Path stderr = newFile();
            Outcome outcome;
            room.acquireUninterruptibly();
            try (OutputStream out = Files.newOutputStream(stdout);
                    OutputStream err = Files.newOutputStream(stderr)) {
                outcome = sandbox.run(job, stdin, out, err);
            } finally {
                room.release();
            }
            String failure = outcome.stopped() != null
                    ? "was stopped at the profile's " + outcome.stopped().name().toLowerCase(Locale.ROOT) + " limit"
                    : outcome.exitCode() != 0 ? "exited with " + outcome.exitCode() : null;
            return new Ended(failure, tail(stderr));
        }

        private String tail(Path file) throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                in.skipNBytes(Math.max(0, Files.size(file) - 64 * LOG_CHARACTERS));
                String text = new String(in.readAllBytes(), UTF_8);
                for (String secret : secrets.values()) {
                    text = text.replace(secret, "[secret]");
                }
                return Values.note(text.substring(Math.max(0, text.length() - LOG_CHARACTERS)));
            } finally {
                Files.delete(file);
            }
        }

        @Override
        public void close() {
            Folders.delete(app);
            Folders.delete(scratch);
        }
    }

    /** How a command failed, if it did, and the end of its standard error. */
    record Ended(@Nullable String failure, String log) {}
}
