package dev.ropewalk.access;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Surface;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Collects access records and writes them in batches, so that a read never waits for the disk. */
public final class AccessLog {
    public static final Retention RETENTION = new Retention("access_records", "id", "at", Duration.ofDays(90));
    private static final Logger LOG = LoggerFactory.getLogger(AccessLog.class);
    private static final int BATCH = 500;
    private static final int MOST_WAITING = 100_000;

    /**
     * One call: no argument, result or secret.
     *
     * @param project absent for a hub operation, which is recorded in each project that the credential reaches
     */
    public record Entry(
            Caller.@Nullable Place project,
            Callers.@Nullable Known by,
            Surface surface,
            String action,
            int status,
            String requestId,
            @Nullable String task,
            long nanoTime) {}

    private final Store store;
    private final BlockingQueue<Entry> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
    private final AtomicLong dropped = new AtomicLong();
    private final List<Entry> batch = new ArrayList<>();

    public AccessLog(Store store) {
        this.store = store;
    }

    public void add(Entry entry) {
        if (!waiting.offer(entry)) {
            dropped.incrementAndGet();
        }
    }

    /** Writes what has gathered. A batch that cannot be written is tried again next time. */
    public synchronized void flush() {
        for (int left = waiting.size() + batch.size(); left > 0; left -= BATCH) {
            waiting.drainTo(batch, BATCH - batch.size());
            List<Entry> entries = List.copyOf(batch);
            store.write(Store.BACKGROUND, tx -> insert(tx, entries));
            batch.clear();
        }
        long lost = dropped.getAndSet(0);
        if (lost > 0) {
            LOG.warn("{} access records were dropped while the database could not take them", lost);
        }
    }

    private static int insert(Tx tx, List<Entry> entries) {
        long nanoTime = System.nanoTime();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Entry entry : entries) {
            Callers.Known by = entry.by();
            Instant at = tx.now().minusNanos(nanoTime - entry.nanoTime());
            for (long project : projectsOf(tx, entry)) {
                rows.add(new @Nullable Object[] {
                    at,
                    project,
                    by == null ? null : by.memberId(),
                    by == null ? null : by.credentialId(),
                    by != null && Callers.isPerson(by.kind(), entry.surface()),
                    entry.surface(),
                    entry.action(),
                    entry.status(),
                    entry.requestId(),
                    entry.task()
                });
            }
        }
        tx.updateEach(
                "insert into access_records (at, project_id, member_id, credential_id, person, surface, action, status,"
                        + " request_id, task) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                rows);
        return rows.size();
    }

    private static List<Long> projectsOf(Tx tx, Entry entry) {
        if (entry.project() != null) {
            return List.of(entry.project().id());
        }
        return entry.by() == null
                ? List.of(Store.HUB)
                : tx.numbers("""
                        select s.project_id as n from credentials c join memberships s on s.member_id = c.member_id
                        left join grants g on g.credential_id = c.id and g.project_id = s.project_id
                        where c.id = ? and coalesce(c.scopes, g.scopes) is not null""", entry.by().credentialId());
    }
}
