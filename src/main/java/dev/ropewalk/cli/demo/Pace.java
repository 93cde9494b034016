package dev.ropewalk.cli.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.core.Problem;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** The demo's time: none passes while it is set up, and every wait ends when it is stopped. */
final class Pace {
    private final Duration step;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean watched;

    Pace(Duration step) {
        this.step = step;
    }

    /** From now on, steps take time and are told. */
    void beWatched() {
        watched = true;
    }

    /** Tells of a step, and lets it be seen. */
    void step(String what) {
        if (watched) {
            Terminal.note(what);
        }
        pause(watched ? step : Duration.ZERO);
    }

    /** Between two looks at the hub. */
    void idle() {
        pause(step.dividedBy(4).plusMillis(200));
    }

    /** Does the work again and again until the stop. A refusal, which a visitor can cause, is told and passed over. */
    void repeat(String who, Runnable work) {
        while (stopped.getCount() > 0) {
            try {
                idle();
                work.run();
            } catch (Problem problem) {
                if (!wasStopped()) {
                    Terminal.note(who + ": " + problem.getMessage());
                }
                if (problem.status() == 401 || problem.status() == 403) {
                    return;
                }
                await(stopped, step);
            }
        }
    }

    void stop() {
        stopped.countDown();
    }

    /** Ctrl-C also reaches the programs that the demo runs, and one of them may fail a moment before the stop. */
    boolean wasStopped() {
        return await(stopped, Duration.ofMillis(500));
    }

    void pause(Duration time) {
        if (await(stopped, time)) {
            throw Problem.unavailable("The demo is stopping.");
        }
    }

    @CanIgnoreReturnValue
    static boolean await(CountDownLatch latch, Duration time) {
        try {
            return latch.await(time.toMillis(), MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
