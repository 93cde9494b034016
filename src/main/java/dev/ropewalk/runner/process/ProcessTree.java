package dev.ropewalk.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.ByteLines;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** A running process and all that it started. Closing it ends every one of them. */
public final class ProcessTree implements AutoCloseable {
    private static final int LONGEST_LINE = 256 << 10;
    private static final Duration TO_TIDY_UP = Duration.ofSeconds(2);

    private final Process process;
    private final List<Thread> readers;
    private volatile long lastOutput = System.nanoTime();

    ProcessTree(Process process, String input, Consumer<String> out, Consumer<String> err) {
        this.process = process;
        // Platform threads: a pipe would block a virtual thread's carrier.
        Thread.Builder threads = Thread.ofPlatform().daemon();
        threads.start(() -> feed(input));
        readers = List.of(
                threads.start(() -> read(process.getInputStream(), out)),
                threads.start(() -> read(process.getErrorStream(), err)));
    }

    public boolean endsWithin(Duration time) {
        try {
            return process.waitFor(time);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public int exitCode() {
        return process.exitValue();
    }

    public Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastOutput);
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            List<ProcessHandle> all = process.descendants().toList();
            all.forEach(ProcessHandle::destroy);
            var _ = endsWithin(TO_TIDY_UP);
            all.forEach(ProcessHandle::destroyForcibly);
            // Through its handle, which leaves the pipes open for their last lines.
            process.toHandle().destroyForcibly();
            process.onExit().join();
        }
        try {
            for (Thread reader : readers) {
                var _ = reader.join(TO_TIDY_UP);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void feed(String input) {
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(UTF_8));
        } catch (IOException _) {
            // It has ended, or does not read its input.
        }
    }

    private void read(InputStream stream, Consumer<String> listener) {
        try (stream) {
            ByteLines lines = new ByteLines(stream, LONGEST_LINE);
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                lastOutput = System.nanoTime();
                listener.accept(new String(line, UTF_8));
            }
        } catch (IOException _) {
            // The pipe closed with the process.
        }
    }
}
