package dev.ropewalk.server;

import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Surface;
import io.javalin.config.RoutesConfig;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** This node's figures for Prometheus. They begin at the first scrape, so a hub that nobody watches pays nothing. */
final class Metrics {
    private static final Duration[] BUCKETS = LongStream.of(1, 5, 25, 100, 1_000, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Kind(String action, Surface surface, int status) {}

    private final Map<Kind, Timer> timers = new ConcurrentHashMap<>();
    private volatile @Nullable PrometheusMeterRegistry registry;

    void count(String action, Surface surface, int status, long nanos) {
        PrometheusMeterRegistry watched = registry;
        if (watched != null) {
            timers.computeIfAbsent(
                            new Kind(action, surface, status),
                            _ -> Timer.builder("ropewalk.calls")
                                    .tags(
                                            "operation",
                                            action,
                                            "surface",
                                            surface.name().toLowerCase(Locale.ROOT),
                                            "status",
                                            String.valueOf(status))
                                    .serviceLevelObjectives(BUCKETS)
                                    .register(watched))
                    .record(Duration.ofNanos(nanos));
        }
    }

    void route(RoutesConfig routes, HubDispatcher dispatcher) {
        routes.get("/metrics", ctx -> {
            var entry = new Dispatcher.Entry(Http.bearer(ctx), null, Surface.REST, Http.traceId(ctx));
            dispatcher.authorize(entry, "metrics", Scope.AUDIT_READ);
            ctx.contentType("text/plain; version=0.0.4; charset=utf-8")
                    .result(watched().scrape());
        });
    }

    private synchronized PrometheusMeterRegistry watched() {
        PrometheusMeterRegistry watched = registry;
        if (watched == null) {
            watched = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            for (var binder : List.of(
                    new JvmMemoryMetrics(),
                    new JvmThreadMetrics(),
                    new FileDescriptorMetrics(),
                    new ProcessorMetrics(),
                    new UptimeMetrics())) {
                binder.bindTo(watched);
            }
            registry = watched;
        }
        return watched;
    }
}
