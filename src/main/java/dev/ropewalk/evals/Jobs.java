package dev.ropewalk.evals;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Io;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Work that goes on after a crash, on whichever node finds it. A job stores what it has done as it goes, and starts
 * from what is stored; its lease only keeps two nodes from paying for the same step.
 */
public final class Jobs implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);
    private static final Duration LEASE = Duration.ofSeconds(6);
    private static final int AT_ONCE = 32;

    /** What a job's subject is the id of. */
    public enum Kind {
        RUN,
        RUNTIME
    }

    /** Carries out one kind of job. */
    public interface Worker {
        void work(long project, long subject);

        /** Records that the work cannot be done. */
        void fail(Tx tx, long subject, String why);
    }

    private record Key(Kind kind, long subject, long project) {}

    private final Store store;
    private final Map<Kind, Worker> workers = new ConcurrentHashMap<>();
    private final Set<Key> active = ConcurrentHashMap.newKeySet();
    // Platform threads: judging keeps a core busy, and must not hold up the carriers that serve calls.
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("evals-", 0).daemon().factory());

    Jobs(Store store) {
        this.store = store;
    }

    void assign(Kind kind, Worker worker) {
        workers.put(kind, worker);
    }

    public void add(Tx tx, long project, Kind kind, long subject) {
        tx.update(
                "insert into eval_jobs (kind, subject, project_id, round, leased_until) values (?, ?, ?, 2, 0)"
                        + " on conflict (kind, subject) do update set round = eval_jobs.round + 1,"
                        + " leased_until = case when eval_jobs.round = 1 then 0 else eval_jobs.leased_until end",
                kind,
                subject,
                project);
        tx.afterCommit(() -> start(new Key(kind, subject, project)));
    }

    /** For a command of several steps that ends with {@link #add}: should it never get there, the job starts anyway. */
    public void addForLater(Tx tx, long project, Kind kind, long subject) {
        tx.update(
                "insert into eval_jobs (kind, subject, project_id, round, leased_until) values (?, ?, ?, 1, ?)"
                        + " on conflict (kind, subject) do update set round = eval_jobs.round + 1 where eval_jobs.round > 1",
                kind,
                subject,
                project,
                tx.now().plus(LEASE));
    }

    /** Renews this node's leases, and takes up the jobs that nobody holds. */
    void tend() {
        active.forEach(key -> lease(key, LEASE));
        store.read(tx -> tx.list(
                        "select kind, subject, project_id from eval_jobs where leased_until < ? order by subject limit 100",
                        row -> new Key(row.word("kind", Kind.class), row.number("subject"), row.number("project_id")),
                        tx.now()))
                .forEach(this::start);
    }

    /** Works through the items, that many at once. After a failure none is begun, and the first failure is thrown. */
    public <T> void inParallel(List<T> items, int atOnce, Consumer<T> work) {
        var next = new AtomicInteger();
        var failure = new AtomicReference<@Nullable RuntimeException>();
        Runnable lane = () -> {
            try {
                for (int i; failure.get() == null && (i = next.getAndIncrement()) < items.size(); ) {
                    work.accept(items.get(i));
                }
            } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
            }
        };
        IntStream.range(0, Math.min(atOnce, items.size()))
                .mapToObj(_ -> threads.submit(lane, true))
                .toList()
                .forEach(Io::await);
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private void start(Key key) {
        if (active.size() >= AT_ONCE || !active.add(key)) {
            return;
        }
        try {
            threads.execute(() -> {
                try {
                    carryOut(key);
                } catch (RuntimeException e) {
                    LOG.debug("The job {} is left for later: {}", key, e.getMessage());
                } finally {
                    active.remove(key);
                }
            });
        } catch (RejectedExecutionException _) {
            // The hub is stopping, and the job is stored.
        }
    }

    private void carryOut(Key key) {
        long round = store.write(
                key.project(),
                tx -> tx.number(
                        "update eval_jobs set leased_until = ? where kind = ? and subject = ? and leased_until < ?"
                                + " returning round as n",
                        tx.now().plus(LEASE),
                        key.kind(),
                        key.subject(),
                        tx.now()));
        while (round > 0) {
            Worker worker = requireNonNull(workers.get(key.kind()));
            String failure = attempt(worker, key);
            long done = round;
            round = store.write(key.project(), tx -> {
                if (failure != null) {
                    worker.fail(tx, key.subject(), failure);
                }
                tx.update(
                        "delete from eval_jobs where kind = ? and subject = ? and round = ?",
                        key.kind(),
                        key.subject(),
                        done);
                return tx.number(
                        "select round as n from eval_jobs where kind = ? and subject = ?", key.kind(), key.subject());
            });
        }
    }

    /** Why the work failed, if it did. An outage or a shutdown is no failure: the job is taken up again. */
    private @Nullable String attempt(Worker worker, Key key) {
        try {
            worker.work(key.project(), key.subject());
            return null;
        } catch (RuntimeException e) {
            if (threads.isShutdown()
                    || (e instanceof Problem outage && outage.code().equals("unavailable"))) {
                throw e;
            }
            if (e instanceof Problem problem) {
                return problem.getMessage() + " " + problem.next();
            }
            LOG.error("The job {} failed", key, e);
            return "The hub failed at this; its log has the cause.";
        }
    }

    /** Gives up the jobs in hand, so that another node need not wait for their leases to end. */
    @Override
    public void close() {
        List<Key> held = List.copyOf(active);
        threads.shutdownNow();
        threads.close();
        try {
            held.forEach(key -> lease(key, Duration.ZERO));
        } catch (Problem e) {
            LOG.debug("The jobs' leases are left to run out: {}", e.getMessage());
        }
    }

    private void lease(Key key, Duration time) {
        var _ = store.write(
                key.project(),
                tx -> tx.update(
                        "update eval_jobs set leased_until = ? where kind = ? and subject = ? and leased_until > 0",
                        tx.now().plus(time),
                        key.kind(),
                        key.subject()));
    }
}
