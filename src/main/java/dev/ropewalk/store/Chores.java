package dev.ropewalk.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ropewalk.core.Problem;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that every node repeats on a timer. A chore must be safe to run on several nodes at once. */
public final class Chores implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chores.class);
    private static final Duration LONGEST_FIRST_DELAY = Duration.ofMinutes(1);

    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(
            8, Thread.ofVirtual().name("chore-", 0).factory());

    /** Runs the chore with that pause between its runs. A failure is logged and the next run goes ahead. */
    public void every(Duration pause, String name, Runnable chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (Problem e) {
                LOG.debug("Could not {}: {}", name, e.getMessage());
            } catch (RuntimeException e) {
                LOG.error("Could not {}", name, e);
            }
        };
        long first = Math.min(pause.toMillis(), LONGEST_FIRST_DELAY.toMillis());
        var _ = timer.scheduleWithFixedDelay(guarded, first, pause.toMillis(), MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        timer.close();
    }
}
