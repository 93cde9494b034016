package dev.ropewalk.code.handlers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.core.Problem;
import dev.ropewalk.sandbox.Job;
import dev.ropewalk.sandbox.Outcome;
import dev.ropewalk.sandbox.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a handler in the sandbox, on a copy of its commit, a few at a time. */
final class Launcher {
    static final int SECONDS = 30;
    private static final int AT_ONCE = Math.max(4, Runtime.getRuntime().availableProcessors());
    private static final int QUEUE_SECONDS = 10;

    /** All that one run produced. */
    record Ran(String handler, String commit, Outcome outcome, String stdout, String stderr) {}

    private final Workers workers;
    private final Sandbox sandbox;
    private final Checkouts checkouts;
    private final Semaphore turns = new Semaphore(AT_ONCE, true);

    Launcher(Workers workers, Sandbox sandbox) {
        this.workers = workers;
        this.sandbox = sandbox;
        this.checkouts = new Checkouts(sandbox);
    }

    Ran run(
            Revision revision,
            Revision executables,
            Handler handler,
            List<String> arguments,
            Map<String, String> variables,
            byte[] stdin,
            @Nullable Integer seconds) {
        sandbox.require();
        List<String> command =
                Stream.concat(handler.command().stream(), arguments.stream()).toList();
        var allowance = new Job.Allowance(
                Duration.ofSeconds(requireNonNullElse(seconds, SECONDS)), 512 << 20, 64, 64 << 20, 1 << 20);
        var stdout = new ByteArrayOutputStream();
        var stderr = new ByteArrayOutputStream();
        takeTurn();
        try {
            Outcome outcome = workers.alone(() -> checkouts.with(
                    revision,
                    executables,
                    folder -> sandbox.run(
                            new Job(command, folder, variables, revision.state().handlerNetwork(), allowance),
                            new ByteArrayInputStream(stdin),
                            stdout,
                            stderr)));
            return new Ran(handler.path(), revision.id(), outcome, stdout.toString(UTF_8), stderr.toString(UTF_8));
        } finally {
            turns.release();
        }
    }

    private void takeTurn() {
        try {
            if (turns.tryAcquire(QUEUE_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Problem.unavailable(
                "The hub runs " + AT_ONCE + " handlers at once, and none has ended; yours was not started.");
    }
}
