package dev.ropewalk.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ropewalk.core.Io;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Feeds and drains one running job, and kills it at its limits. */
final class Watch {
    private static final Duration GLANCE = Duration.ofMillis(50);

    private final Process process;
    private final Job.Allowance allowed;
    private final AtomicReference<Outcome.@Nullable Limit> stopped = new AtomicReference<>();

    Watch(Process process, Job.Allowance allowed) {
        this.process = process;
        this.allowed = allowed;
    }

    Outcome untilEnd(ExecutorService threads, InputStream stdin, OutputStream stdout, OutputStream stderr)
            throws InterruptedException {
        long start = System.nanoTime();
        try {
            threads.execute(() -> feed(stdin));
            Future<Long> out = threads.submit(() -> drain(process.getInputStream(), stdout));
            Future<Long> err = threads.submit(() -> drain(process.getErrorStream(), stderr));
            while (!process.waitFor(GLANCE)) {
                if (System.nanoTime() - start > allowed.time().toNanos()) {
                    stop(Outcome.Limit.TIME);
                } else if (process.descendants().mapToLong(Watch::memory).sum() > allowed.memoryBytes()) {
                    // The kernel's limit is for each process alone.
                    stop(Outcome.Limit.MEMORY);
                }
            }
            Io.await(out);
            Io.await(err);
            return new Outcome(process.exitValue(), stopped.get(), Duration.ofNanos(System.nanoTime() - start));
        } finally {
            kill();
        }
    }

    private void feed(InputStream stdin) {
        try (OutputStream pipe = process.getOutputStream()) {
            stdin.transferTo(pipe);
        } catch (IOException _) {
            // A job need not read its input.
        }
    }

    private long drain(InputStream pipe, OutputStream sink) throws IOException {
        byte[] buffer = new byte[8192];
        long total = 0;
        try (pipe) {
            for (int read; (read = pipe.read(buffer)) > 0; ) {
                sink.write(buffer, 0, (int) Math.min(read, allowed.outputBytes() - total));
                total += read;
                if (total > allowed.outputBytes()) {
                    stop(Outcome.Limit.OUTPUT);
                    break;
                }
            }
        }
        return total;
    }

    private void stop(Outcome.Limit limit) {
        stopped.compareAndSet(null, limit);
        kill();
    }

    /** The child is the first process of the job's namespace, and the kernel ends all the others with it. */
    private void kill() {
        if (process.isAlive()) {
            process.children().forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
        }
    }

    private static long memory(ProcessHandle member) {
        try {
            return Files.readAllLines(Path.of("/proc/" + member.pid() + "/status"), ISO_8859_1).stream()
                    .filter(line -> line.startsWith("RssAnon:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
