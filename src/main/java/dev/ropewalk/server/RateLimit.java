package dev.ropewalk.server;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A token bucket for each name, which holds two seconds' worth. */
final class RateLimit {
    private final long nanosEach;
    private final Cache<String, AtomicLong> fullAt =
            Caffeine.newBuilder().maximumSize(20_000).build();

    /** With a rate of 0 there is no limit. */
    RateLimit(int perSecond) {
        nanosEach = perSecond == 0 ? 0 : TimeUnit.SECONDS.toNanos(1) / perSecond;
    }

    boolean admits(String name) {
        if (nanosEach == 0) {
            return true;
        }
        long now = System.nanoTime();
        long latest = now + TimeUnit.SECONDS.toNanos(2) - nanosEach;
        AtomicLong bucket = requireNonNull(fullAt.get(name, _ -> new AtomicLong(now)));
        return bucket.getAndUpdate(full -> full > latest ? full : Math.max(full, now) + nanosEach) <= latest;
    }
}
