package dev.ropewalk.store;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** Wakes those who wait for a committed change. A signal carries no data: the woken read the database again. */
public final class Signals {
    private final Map<String, Set<Watch>> watches = new ConcurrentHashMap<>();
    private final AtomicLong stamps = new AtomicLong();
    private volatile boolean closed;

    /** Starts to watch. Do so before the first read, and no change can fall between the two. */
    public Watch watch(List<String> topics) {
        Watch watch = new Watch(topics);
        for (String topic : topics) {
            watches.compute(topic, (_, others) -> {
                Set<Watch> all = others == null ? ConcurrentHashMap.newKeySet() : others;
                all.add(watch);
                return all;
            });
        }
        return watch;
    }

    /** Ends every wait now and from now on, so that a stopping hub answers its waiters. */
    public void close() {
        closed = true;
        fireAll();
    }

    void fire(Collection<String> topics) {
        long stamp = stamps.incrementAndGet();
        for (String topic : topics) {
            watches.getOrDefault(topic, Set.of()).forEach(watch -> watch.wake(topic, stamp));
        }
    }

    /** For when signals may have been missed. */
    void fireAll() {
        fire(watches.keySet());
    }

    /** One waiter's interest in some topics. */
    public final class Watch implements AutoCloseable {
        private final List<String> topics;
        private final Semaphore bell = new Semaphore(0);
        private Set<String> fired = new HashSet<>();
        private long stamp;

        private Watch(List<String> topics) {
            this.topics = topics;
        }

        /** The topics signalled since the last call; none once {@link System#nanoTime} reaches the deadline. */
        public Set<String> await(long deadline) {
            try {
                long left = deadline - System.nanoTime();
                return !closed && left > 0 && bell.tryAcquire(left, NANOSECONDS) && !closed ? take() : Set.of();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Set.of();
            }
        }

        /** Names the latest signal. Waiters with the same stamp were woken by the same commit and may share a read. */
        public synchronized long stamp() {
            return stamp;
        }

        private synchronized Set<String> take() {
            Set<String> taken = fired;
            fired = new HashSet<>();
            return taken;
        }

        private synchronized void wake(String topic, long stamp) {
            this.stamp = Math.max(this.stamp, stamp);
            if (fired.isEmpty()) {
                bell.release();
            }
            fired.add(topic);
        }

        @Override
        public void close() {
            for (String topic : topics) {
                watches.computeIfPresent(topic, (_, all) -> {
                    all.remove(this);
                    return all.isEmpty() ? null : all;
                });
            }
        }
    }
}
