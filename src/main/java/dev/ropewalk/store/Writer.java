package dev.ropewalk.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Group commit. All the writes that wait in a lane run in one transaction, a savepoint each, and are answered after
 * its one commit: the disk's sync is the cost of a write, and this shares it.
 */
final class Writer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Writer.class);
    private static final int LARGEST_BATCH = 128;

    private final Database database;
    private final ToLongFunction<Tx> clock;
    private final Signals signals;
    private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();

    // Platform threads: a sync inside SQLite would pin the carrier of a virtual one.
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("writer-", 0).daemon().factory());

    Writer(Database database, ToLongFunction<Tx> clock, Signals signals) {
        this.database = database;
        this.clock = clock;
        this.signals = signals;
    }

    <T> T run(long lane, Function<Tx, T> work) {
        Job<T> job = new Job<>(work);
        try {
            lanes.computeIfAbsent(lane, Lane::new).add(job);
            return job.answer.get(Limits.CALL.toMillis(), MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (TimeoutException e) {
            job.answer.cancel(false);
            throw Problem.deadlineExceeded("It may still take effect: send it again with the same request_id.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("The hub is stopping.");
        } catch (RejectedExecutionException e) {
            throw Problem.unavailable("The hub is stopping.");
        }
    }

    @Override
    public void close() {
        threads.close();
    }

    private static final class Job<T> {
        final CompletableFuture<T> answer = new CompletableFuture<>();
        final Function<Tx, T> work;
        Runnable reply = () -> {};

        Job(Function<Tx, T> work) {
            this.work = work;
        }

        /** Runs the work and holds its outcome back: even a refusal may rest on writes that are not yet committed. */
        boolean attempt(Tx tx) {
            try {
                T result = work.apply(tx);
                reply = () -> answer.complete(result);
                return true;
            } catch (RuntimeException e) {
                reply = () -> answer.completeExceptionally(e);
                return false;
            }
        }
    }

    private final class Lane {
        private final long id;
        private final Queue<Job<?>> waiting = new ArrayDeque<>();
        private boolean draining;

        Lane(long id) {
            this.id = id;
        }

        synchronized void add(Job<?> job) {
            if (!draining) {
                threads.execute(this::drain);
                draining = true;
            }
            waiting.add(job);
        }

        private synchronized List<Job<?>> take() {
            List<Job<?>> batch = new ArrayList<>();
            while (batch.size() < LARGEST_BATCH && !waiting.isEmpty()) {
                Job<?> job = waiting.remove();
                if (!job.answer.isCancelled()) {
                    batch.add(job);
                }
            }
            draining = !batch.isEmpty();
            return batch;
        }

        private void drain() {
            for (List<Job<?>> batch = take(); !batch.isEmpty(); batch = take()) {
                try {
                    publish(commit(batch), batch);
                } catch (SQLException e) {
                    batch.forEach(job -> job.answer.completeExceptionally(Tx.outage(e)));
                } catch (RuntimeException | Error e) {
                    // The lane must outlive even an exhausted heap, or every later write would wait for nothing.
                    LOG.error("A batch of writes failed", e);
                    batch.forEach(job -> job.answer.completeExceptionally(e));
                }
            }
        }

        /** Returns the transactions whose work was kept. */
        private List<Tx> commit(List<Job<?>> batch) throws SQLException {
            List<Tx> kept = new ArrayList<>();
            boolean shared = batch.size() > 1;
            boolean committed = false;
            Link link = database.beginWrite(id);
            try {
                for (Job<?> job : batch) {
                    Tx tx = new Tx(database, link, true, clock);
                    if (shared) {
                        link.execute("savepoint job");
                    }
                    if (job.attempt(tx)) {
                        kept.add(tx);
                    } else if (shared) {
                        link.execute("rollback to job");
                    }
                    if (shared) {
                        link.execute("release job");
                    }
                }
                if (!kept.isEmpty()) {
                    database.commit(link);
                    committed = true;
                }
                return kept;
            } finally {
                database.end(link, committed);
            }
        }

        private void publish(List<Tx> kept, List<Job<?>> batch) {
            Set<String> topics = new HashSet<>();
            for (Tx tx : kept) {
                tx.afterCommit.forEach(Runnable::run);
                topics.addAll(tx.topics);
            }
            // Watchers learn of a change before its maker does, so none acts on what the maker knows to be gone.
            signals.fire(topics);
            batch.forEach(job -> job.reply.run());
            database.announce(topics);
        }
    }
}
