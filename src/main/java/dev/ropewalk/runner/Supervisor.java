package dev.ropewalk.runner;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.runner.git.Remote;
import dev.ropewalk.runner.git.Repository;
import dev.ropewalk.runner.git.Worktrees;
import dev.ropewalk.runner.process.Enclosure;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.dispatch.Assignment;
import dev.ropewalk.teams.dispatch.Polling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The runner's loop. It keeps nothing but its id and its worktrees; the hub knows what it was doing. */
public final class Supervisor implements AutoCloseable {
    private static final int WAIT_SECONDS = 20;
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration TO_SHUT_DOWN = Duration.ofSeconds(10);

    private final Workshop shop;
    private final Home home;
    private final String name;
    private final Map<String, Shift> shifts = new ConcurrentHashMap<>();
    private final AtomicLong polls = new AtomicLong(System.currentTimeMillis());
    private volatile boolean closed;

    public Supervisor(HubClient hub, Environment env, Path checkout, RunnerFile file, Consumer<String> say) {
        requireScopes(hub);
        var enclosure = new Enclosure(env, hub.target().credential().bearer(), file.confine());
        var repository = new Repository(checkout, file.base(), enclosure.inherited());
        home = Home.open(
                env,
                checkout,
                repository.gitFolder(),
                hub.membership().path("id").asString());
        enclosure.require(home.folder());
        name = Texts.cut(System.getProperty("user.name") + ":" + checkout, 190);
        shop = new Workshop(
                hub,
                file,
                home.folder(),
                enclosure,
                repository,
                new Remote(repository, hub),
                new Worktrees(repository, home.folder()),
                new ConcurrentHashMap<>(),
                say);
    }

    /** Runs until it is closed, or the hub refuses it. */
    public void run() {
        shop.remote()
                .pushBase()
                .ifPresent(refusal -> shop.say()
                        .accept("The hub did not take " + shop.repository().baseBranch()
                                + ", so its diffs may start elsewhere: " + refusal));
        obey(poll(shop.file().maxParallel(), 0));
        shop.say()
                .accept("Ready in " + shop.hub().project() + " with "
                        + String.join(", ", shop.file().runtimes().keySet()) + ". Worktrees are under " + shop.home()
                        + ".");
        for (boolean away = false; !closed; ) {
            try {
                obey(poll(shop.file().maxParallel(), away ? 0 : WAIT_SECONDS));
                away = false;
            } catch (Problem problem) {
                if (!isPassing(problem)) {
                    throw problem;
                }
                if (!away) {
                    shop.say().accept(problem.getMessage() + " The agents go on, and the runner keeps trying.");
                }
                away = true;
                pause();
            }
        }
    }

    /** Ends every attempt and tells the hub, so that their tasks are free at once. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (home) {
            try {
                var _ = poll(0, 0);
            } catch (Problem problem) {
                shop.say().accept("Could not tell the hub that the runner is leaving: " + problem.getMessage());
            }
            shifts.values().forEach(shift -> shift.stop(Attempt.Outcome.INTERRUPTED));
            long deadline = System.nanoTime() + TO_SHUT_DOWN.toNanos();
            while (!shifts.isEmpty() && System.nanoTime() < deadline) {
                pause();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isPassing(Problem problem) {
        return problem.status() == 429 || problem.status() >= 500;
    }

    static void pause() {
        LockSupport.parkNanos(PAUSE.toNanos());
    }

    private Polling.Orders poll(int room, int waitSeconds) {
        RunnerFile file = shop.file();
        var poll = new Polling.Poll(
                home.runnerId(),
                name,
                polls.incrementAndGet(),
                List.copyOf(file.runtimes().keySet()),
                file.verify() != null,
                room,
                those(_ -> true),
                those(Shift::isFinished),
                those(Shift::isStopping),
                waitSeconds);
        return shop.hub().call("runner.poll", poll, Polling.Orders.class);
    }

    private List<String> those(Predicate<Shift> wanted) {
        return shifts.entrySet().stream()
                .filter(shift -> wanted.test(shift.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private synchronized void obey(Polling.Orders orders) {
        if (closed) {
            return;
        }
        // On another machine than the hub's, a folder of that name is somebody else's.
        if (Files.exists(Path.of(orders.hide(), "hub.json"))) {
            shop.enclosure().hide(Path.of(orders.hide()));
        }
        shifts.forEach((attempt, shift) -> {
            if (orders.stop().contains(attempt)) {
                shift.stop(Attempt.Outcome.STOPPED);
            } else if (orders.finished().contains(attempt)) {
                shift.finish();
            }
        });
        for (Assignment assignment : requireNonNullElse(orders.start(), List.<Assignment>of())) {
            Shift shift = new Shift(shop, assignment);
            shifts.put(assignment.attemptId(), shift);
            Thread.ofPlatform().daemon().name(assignment.attemptId()).start(() -> {
                try {
                    shift.run();
                } finally {
                    shifts.remove(assignment.attemptId());
                }
            });
        }
    }

    private static void requireScopes(HubClient hub) {
        List<String> held = hub.membership()
                .path("scopes")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
        List<String> lacking = Stream.of(Scope.TEAMS_LAUNCH, Scope.CODE_READ, Scope.CODE_WRITE)
                .map(Scope::text)
                .filter(scope -> !held.contains(scope))
                .toList();
        if (!lacking.isEmpty()) {
            throw Problem.forbidden(
                    "A runner's credential also needs " + String.join(", ", lacking) + ".",
                    "Log in as an admin, or have one mint a key that names them.");
        }
    }
}
