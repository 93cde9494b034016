package dev.ropewalk.runner;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.runner.git.Worktree;
import dev.ropewalk.runner.hosts.AgentHost;
import dev.ropewalk.runner.hosts.Reading;
import dev.ropewalk.runner.process.ProcessTree;
import dev.ropewalk.runner.process.Transcript;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.dispatch.Assignment;
import dev.ropewalk.teams.dispatch.Finishing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt on this runner, from its assignment until the hub has heard of its end. */
final class Shift {
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration BETWEEN_PARTS = Duration.ofSeconds(1);

    /** Cuts the attempt short. */
    static final class Halt extends RuntimeException {
        final Attempt.Outcome outcome;

        Halt(Attempt.Outcome outcome, String why) {
            super(why, null, false, false);
            this.outcome = outcome;
        }
    }

    /** How it went, as far as the runner can tell. */
    record Result(Attempt.Outcome outcome, @Nullable String note, Finishing.@Nullable Finding finding) {}

    final Workshop shop;
    final Assignment assignment;
    final Transcript transcript;
    private final long deadline;
    private volatile Attempt.@Nullable Outcome stopped;
    private volatile @Nullable Long finishedAt;
    private @Nullable Reading reading;

    Shift(Workshop shop, Assignment assignment) {
        this.shop = shop;
        this.assignment = assignment;
        Stream<String> key = Optional.ofNullable(assignment.agent()).map(Assignment.Agent::key).stream();
        transcript = new Transcript(
                shop.hub(),
                assignment.attemptId(),
                Stream.concat(key, shop.enclosure().secrets().stream()).toList());
        deadline = System.nanoTime() + SECONDS.toNanos(assignment.seconds());
    }

    void stop(Attempt.Outcome outcome) {
        stopped = outcome;
    }

    /** Its agent has no more to do, and gets a short while to exit. */
    void finish() {
        if (finishedAt == null) {
            finishedAt = System.nanoTime();
        }
    }

    boolean isStopping() {
        return stopped != null;
    }

    boolean isFinished() {
        return finishedAt != null;
    }

    void run() {
        Assignment.Agent agent = assignment.agent();
        String what = (agent == null ? "check" : agent.name())
                + (assignment.task() == null ? "" : " on " + assignment.task()) + " (" + assignment.attemptId() + ")";
        shop.say().accept(what + " started");
        Result result;
        try {
            result = agent == null ? new Gatekeeping(this).run() : new AgentRun(this, agent).run();
        } catch (Halt halt) {
            result = new Result(halt.outcome, (halt.getMessage() + "\n" + transcript.tail()).strip(), null);
        } catch (Problem problem) {
            result = new Result(
                    Supervisor.isPassing(problem) ? Attempt.Outcome.INTERRUPTED : Attempt.Outcome.FAILED,
                    problem.getMessage() + " " + problem.next(),
                    null);
        } catch (RuntimeException e) {
            result = new Result(Attempt.Outcome.FAILED, "The runner failed: " + e, null);
        }
        shop.say().accept(what + ": " + report(result));
    }

    /** Where the output of that host goes, and its usage comes from. */
    Reading readAs(AgentHost host) {
        reading = new Reading(host, transcript);
        return reading;
    }

    /** Runs {@code setup}, unless it has succeeded in that worktree. */
    boolean setUp(Worktree worktree) {
        String setup = shop.file().setup();
        if (!worktree.isSetUp() && (setup == null || shell(setup, worktree))) {
            worktree.markSetUp();
        }
        return worktree.isSetUp();
    }

    /** Runs a command of the runner's file. */
    boolean shell(String command, Worktree worktree) {
        transcript.add("$ " + command);
        return execute(List.of("/bin/sh", "-c", command), worktree.folder(), Map.of(), "", transcript::add) == 0;
    }

    /** Returns the exit code. Whatever happens, no process of it is left. */
    int execute(List<String> command, Path folder, Map<String, String> variables, String input, Consumer<String> out) {
        requireWanted();
        try (ProcessTree process = shop.enclosure().start(command, folder, variables, input, out, transcript::add)) {
            Thread sender = null;
            for (long sent = System.nanoTime(); !process.endsWithin(TICK); ) {
                requireWanted();
                if (reading != null && reading.isFinished()) {
                    finish();
                }
                if (finishedAt != null
                        && System.nanoTime() - finishedAt > shop.file().grace().toNanos()) {
                    return 0;
                }
                if (process.silence().compareTo(shop.file().stall()) > 0) {
                    throw new Halt(
                            Attempt.Outcome.STALLED,
                            "It printed nothing for " + shop.file().stall().toSeconds() + " seconds.");
                }
                // On a thread of its own, so that a hub which is away does not hold up a stop or a time-out.
                if (System.nanoTime() - sent > BETWEEN_PARTS.toNanos() && (sender == null || !sender.isAlive())) {
                    sent = System.nanoTime();
                    sender = Thread.startVirtualThread(this::sendSoFar);
                }
            }
            return process.exitCode();
        }
    }

    private void requireWanted() {
        Attempt.Outcome outcome = stopped;
        if (outcome != null) {
            throw new Halt(
                    outcome, outcome == Attempt.Outcome.STOPPED ? "The hub ended it." : "Its runner was shut down.");
        }
        if (System.nanoTime() - deadline > 0) {
            throw new Halt(Attempt.Outcome.TIMED_OUT, "It ran out of time.");
        }
    }

    private void sendSoFar() {
        try {
            transcript.send();
        } catch (Problem _) {
            // It is kept for the next time, and the runner's loop reports a hub that is away.
        }
    }

    private String report(Result result) {
        String note = result.note() == null ? null : Texts.cut(transcript.redacted(result.note()), 3_900);
        var end = new Finishing.End(
                assignment.attemptId(),
                result.outcome(),
                note,
                reading == null ? null : reading.usage(),
                result.finding());
        while (true) {
            try {
                sendSoFar();
                Attempt.Outcome outcome = shop.hub()
                        .call("attempt.end", end, Finishing.Ended.class)
                        .outcome();
                return Json.tree(outcome).asString().replace('_', ' ');
            } catch (Problem problem) {
                if (!Supervisor.isPassing(problem)) {
                    return problem.getMessage();
                }
                Supervisor.pause();
            }
        }
    }
}
