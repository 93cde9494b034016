package dev.ropewalk.code.index;

import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.core.Io;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Runs heavy work on all cores. The threads are the system's own: it shares the cores out fairly, whereas a virtual
 * thread that never waits would keep the hub's other requests from running.
 */
public final class Workers implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private static final int LARGE_BYTES = 2 << 20;

    private final Semaphore loaded = new Semaphore(CodeLimits.FILE_BYTES, true);

    /** Bounds the memory of work in hand. */
    private final Semaphore turns = new Semaphore(16, true);

    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("code-", 0).daemon().factory());

    /** Runs copies of the work at once, at least one and at most one for each core, and waits for all. */
    public void run(long copies, Runnable work) {
        turns.acquireUninterruptibly();
        try {
            CompletableFuture<?>[] running = new CompletableFuture<?>[Math.clamp(copies, 1, CORES)];
            Arrays.setAll(running, _ -> CompletableFuture.runAsync(work, threads));
            Io.await(CompletableFuture.allOf(running));
        } finally {
            turns.release();
        }
    }

    /** Runs work that cannot be split. It may itself call {@link #run}. */
    public <T> T alone(Io.Work<T> work) {
        return Io.await(threads.submit(() -> Io.unchecked(work)));
    }

    /** Runs work that loads a blob. Large ones take turns, or a few readers of 100 MiB files would fill the heap. */
    public <T> T loading(long bytes, Io.Work<T> work) throws IOException {
        if (bytes < LARGE_BYTES) {
            return work.run();
        }
        int share = (int) Math.min(bytes, CodeLimits.FILE_BYTES);
        loaded.acquireUninterruptibly(share);
        try {
            return alone(work);
        } finally {
            loaded.release(share);
        }
    }

    /** Starts work for which nobody waits. */
    public void start(Runnable work) {
        threads.execute(work);
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
