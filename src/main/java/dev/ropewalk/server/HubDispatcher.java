package dev.ropewalk.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ropewalk.access.AccessLog;
import dev.ropewalk.access.Callers;
import dev.ropewalk.access.Standing;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Subject;
import dev.ropewalk.core.Surface;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Authenticates, limits, routes and records every call, whichever surface it came by. */
final class HubDispatcher implements Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(HubDispatcher.class);

    private static final Logger CALLS = LoggerFactory.getLogger("calls");

    private final Store store;
    private final Metrics metrics;
    private final Registry registry;
    private final Callers callers;
    private final AccessLog log;
    private final RateLimit calls;
    /** Strangers and floods are recorded too, but not so often that they could fill the disk. */
    private final RateLimit noise = new RateLimit(20);
    /** A live page repeats its reads every second. One record a minute says as much, and hides nothing among them. */
    private final Cache<List<String>, Boolean> redrawn = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    HubDispatcher(Store store, Registry registry, AccessLog log, Metrics metrics, int rateLimit) {
        this.metrics = metrics;
        this.store = store;
        this.registry = registry;
        this.callers = new Callers(store);
        this.log = log;
        this.calls = new RateLimit(rateLimit);
    }

    @Override
    public Object call(Call call) {
        Registry.Entry target = registry.find(call.operation()).orElse(null);
        boolean inHub = target != null && target.operation().declared().hub();
        Visit visit = new Visit(inHub ? call.entry().in(null) : call.entry());
        return visit.recorded(target == null ? "unknown" : call.operation(), true, () -> {
            Callers.Known secret = visit.admit();
            if (target == null) {
                var _ = visit.caller(secret);
                throw registry.unknown(call.operation());
            }
            if (!inHub && visit.place == null) {
                visit.place = onlyProject(visit.caller(secret));
            }
            Caller.Place place = visit.place;
            return new Run(
                            store,
                            target,
                            place,
                            tx -> Callers.authenticate(tx, secret, visit.entry, place, visit.subject))
                    .perform(call.arguments());
        });
    }

    /** Authorizes and records a request that streams, and so cannot be an operation. The entry names a project. */
    <T> T stream(Entry entry, String action, Scope scope, Function<Steps, T> work) {
        Visit visit = new Visit(entry);
        return visit.recorded(action, true, () -> {
            Callers.Known secret = visit.admit();
            Function<Tx, Caller> authorize = tx -> {
                Caller caller = Callers.authenticate(tx, secret, entry, visit.place, visit.subject);
                caller.require(scope, "use " + action);
                return caller;
            };
            return work.apply(new PlainSteps(store, store.read(authorize), authorize));
        });
    }

    /** The caller of a request that runs no operation, such as {@code tools/list}. Only a refusal is recorded. */
    Caller authenticate(Entry entry, String action) {
        Visit visit = new Visit(entry);
        return visit.recorded(action, false, () -> visit.caller(visit.admit()));
    }

    /** The same, where the request needs a scope. */
    void authorize(Entry entry, String action, Scope scope) {
        Visit visit = new Visit(entry);
        var _ = visit.recorded(action, false, () -> {
            visit.caller(visit.admit()).require(scope, "use " + action);
            return true;
        });
    }

    /** Records a request that its surface could not read, and returns what to answer: a stranger still gets 401. */
    Problem refusal(Entry entry, String action, Problem unreadable) {
        Visit visit = new Visit(entry);
        var _ = visit.recorded(action, false, () -> visit.caller(visit.admit()));
        visit.note(action, unreadable.status());
        return unreadable;
    }

    private Caller.Place onlyProject(Caller caller) {
        List<Caller.Place> places = store.read(tx -> Standing.all(tx, caller.identity())).stream()
                .map(Standing::place)
                .toList();
        if (places.isEmpty()) {
            throw Problem.forbidden("This credential reaches no project.", "Ask an admin to add you to one.");
        }
        if (places.size() > 1) {
            List<String> keys = places.stream().map(Caller.Place::key).toList();
            throw Problem.invalidField(
                            "project",
                            "is required, as this credential reaches several",
                            "Name one of `details.projects`.")
                    .with("projects", keys);
        }
        return places.getFirst();
    }

    /** What has been learned of one request so far, which is what its access record will hold. */
    private final class Visit {
        final Entry entry;
        final Subject subject = new Subject();
        final long began = System.nanoTime();
        Caller.@Nullable Place place;
        Callers.@Nullable Known by;

        Visit(Entry entry) {
            this.entry = entry;
        }

        Callers.Known admit() {
            String project = entry.project();
            place = project == null ? null : callers.place(project).orElse(null);
            Callers.Known secret = callers.recognize(entry.secret());
            by = secret;
            if (!calls.admits(secret.credentialId())) {
                // A client that ignores Retry-After would otherwise spend the hub's cores on being refused.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
                throw Problem.rateLimited("This credential is calling too fast.", "Wait a second, then call again.");
            }
            if (project != null && place == null) {
                var _ = caller(secret);
                throw Callers.noProject(project);
            }
            return secret;
        }

        Caller caller(Callers.Known secret) {
            return store.read(tx -> Callers.authenticate(tx, secret, entry, place, subject));
        }

        <T> T recorded(String action, boolean evenIfAllowed, Supplier<T> work) {
            try {
                T result = work.get();
                if (evenIfAllowed) {
                    note(action, 200);
                }
                return result;
            } catch (Problem e) {
                note(action, e.status());
                throw e;
            } catch (RuntimeException e) {
                LOG.error("{} failed in request {}", action, entry.traceId(), e);
                note(action, 500);
                throw Http.internal();
            }
        }

        private boolean isRedraw(String action) {
            return entry.surface() == Surface.INSPECTOR
                    && by != null
                    && registry.find(action)
                            .filter(found -> !found.operation().isCommand()
                                    && !found.operation().declared().openWorld())
                            .isPresent()
                    && redrawn.asMap()
                                    .putIfAbsent(
                                            List.of(
                                                    by.credentialId(),
                                                    String.valueOf(place),
                                                    action,
                                                    String.valueOf(subject.task())),
                                            true)
                            != null;
        }

        private void note(String action, int status) {
            long nanos = System.nanoTime() - began;
            metrics.count(action, entry.surface(), status, nanos);
            CALLS.atLevel(status >= 500 ? Level.WARN : Level.INFO)
                    .log(
                            "request_id={} operation={} project={} key={} status={} ms={}",
                            entry.traceId(),
                            action,
                            place == null ? "-" : place.key(),
                            by == null ? "-" : by.credentialId(),
                            status,
                            nanos / 1_000_000);
            if (status == 200 && isRedraw(action)) {
                return;
            }
            if ((by != null && status != 429) || noise.admits(by == null ? "" : by.credentialId())) {
                log.add(new AccessLog.Entry(
                        place,
                        by,
                        entry.surface(),
                        action,
                        status,
                        entry.traceId(),
                        subject.task(),
                        System.nanoTime()));
            }
        }
    }
}
