package dev.ropewalk.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Runs work on the hub's own files, where a failure is a fault and not an answer. */
public final class Io {
    /** Work that may fail to read or write. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    private Io() {}

    public static <T> T unchecked(Work<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for work on another thread, and fails as it failed. */
    public static <T> T await(Future<T> work) {
        try {
            return work.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("The hub is stopping.");
        }
    }
}
