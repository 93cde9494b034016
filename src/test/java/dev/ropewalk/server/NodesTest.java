package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.teams.Crew;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Connector;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.Person;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Three nodes on one PostgreSQL, behind nginx. {@code -Dtasks=10000} makes the long run. */
class NodesTest {
    private static final int TASKS = Integer.getInteger("tasks", 1_000);

    @TempDir
    Path home;

    private final List<Integer> ports =
            Stream.generate(Scratch::freePort).distinct().limit(4).toList();
    private final String database = Db.POSTGRESQL.newUrl();
    private final List<Jar.Served> nodes = new CopyOnWriteArrayList<>();
    private final Map<String, String> delivered = new ConcurrentHashMap<>();
    private Nginx nginx;
    private Api owner;

    @BeforeEach
    void startThreeNodesAtOnce() throws IOException {
        nodes.addAll(AtOnce.run(3, this::startNode));
        nginx = Nginx.start(home, ports.getLast(), ports.subList(0, 3));
        owner = new Api(nginx.url(), "main", nodes.getFirst().ownerKey());
        assertThat(persist(owner, "members.list").body().path("total").asInt()).isEqualTo(1);
    }

    @AfterEach
    void stop() {
        nodes.forEach(Jar.Served::close);
        nginx.close();
    }

    @Test
    void aBacklogIsDrainedOnceWhileNodesAreKilledAndTheDatabaseRestarts() throws Exception {
        for (int made = 0; made < TASKS; made += 500) {
            owner.call("task.create_many", "tasks", Collections.nCopies(500, Map.of("title", "task")));
        }
        Api dev = owner.member("dev", "developer");
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<List<JsonNode>> followed = threads.submit(this::follow);
            Future<List<Integer>> workers = threads.submit(() -> AtOnce.run(12, _ -> work(dev)));
            for (int blow = 1; blow <= 4; blow++) {
                while (delivered.size() < blow * TASKS / 6 && !workers.isDone()) {
                    Thread.sleep(20);
                }
                if (blow == 2) {
                    Db.crashPostgresql(() -> {});
                } else {
                    nodes.get(blow % 3).close();
                    nodes.set(blow % 3, startNode(blow % 3));
                }
            }

            assertThat(workers.get().stream().mapToInt(Integer::intValue).sum()).isEqualTo(TASKS);
            Map<String, List<JsonNode>> byTask = followed.get().stream()
                    .collect(Collectors.groupingBy(event -> event.path("task").asString()));
            assertThat(byTask).hasSize(TASKS).allSatisfy((task, events) -> {
                assertThat(events)
                        .extracting(event -> event.path("type").asString())
                        .containsExactly("task.created", "claim.acquired", "delivery.submitted");
                assertThat(events.getLast().at("/data/delivery_id").asString()).isEqualTo(delivered.get(task));
            });
        }
    }

    @Test
    void anyNodeServesWhatAnotherBeganWhateverItsClockSays() throws Exception {
        nodes.get(1).close();
        nodes.set(1, withClock("+10m").serve());
        Api one = ownerAt(0);
        Api ahead = ownerAt(1);
        assertThat(java.time.ZonedDateTime.parse(
                                Api.send(ahead.request("/healthz"))
                                        .headers()
                                        .firstValue("Date")
                                        .orElseThrow(),
                                java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME)
                        .toInstant())
                .isAfter(Instant.now().plusSeconds(500));
        var waiter = CompletableFuture.supplyAsync(() -> Job.eligible(ahead, "wait_seconds", 40));
        assertThat(Job.eligible(ahead, "wait_seconds", 1)).isEmpty();

        Job.task(one, "new");
        assertThat(waiter.get(20, TimeUnit.SECONDS)).containsExactly("T-1");
        Job job = Job.take(one, "T-1", "lease_seconds", 120);
        ahead.refused("claim_conflict", "work.take", "task", "T-1");
        job.by(ahead).checkpoint("on another node");

        Person person = Person.signedIn(owner, "owner");
        Connector connector = Connector.register(nginx.url(), "Agent", "http://localhost/cb");
        String redirected = person.post(connector.authorizeUrl(), "project", "main", "scope:main", "work:read")
                .headers()
                .firstValue("Location")
                .orElseThrow();
        Mcp mcp = new Mcp(
                owner.as(connector
                        .refresh(connector.exchange(redirected))
                        .path("access_token")
                        .asString()),
                "/mcp");
        Path code = Files.writeString(
                        Files.createDirectory(home.resolve("code")).resolve("a.txt"), "needle\n")
                .getParent();
        Jar.at(home)
                .against(nginx.url(), owner.key())
                .run("push", code.toString())
                .ok();
        for (int node = 0; node < 3; node++) {
            assertThat(person.get("/p/main").body()).contains("on another node");
            assertThat(mcp.text("work_query", "op", "work.list")).contains("claimed");
            assertThat(owner.call("code_grep", "pattern", "needle").path("matches"))
                    .hasSize(1);
        }

        var draining = CompletableFuture.supplyAsync(
                () -> one.attempt("work.next", "wait_seconds", 40).status());
        assertThat(Job.eligible(one, "wait_seconds", 1)).isEmpty();
        assertThat(nodes.getFirst().running().stop().exit()).isZero();
        assertThat(draining.get(20, TimeUnit.SECONDS)).isEqualTo(200);
    }

    @Test
    void aTeamLaunchedOnOneNodeDoesEachTaskOnceThoughThatNodeAndARunnersOwnDie() {
        Crew east = new Crew(ownerAt(1));
        // Its polls, transcripts and pushes, and its agents' calls, each go to whichever node nginx picks.
        Crew west = new Crew(owner);
        west.git("fetch", "-q", east.repo.toString());
        west.git("reset", "-q", "--hard", "FETCH_HEAD");
        List<Crew> crews = List.of(east, west);
        crews.forEach(crew -> crew.script("any", "until [ -f $desk/go.sh ]; do sleep 0.1; done; touch $me; deliver"));
        List<String> tasks = new ArrayList<>(
                Stream.generate(() -> Job.task(owner, "Part")).limit(5).toList());
        tasks.add(Job.task(owner, "Whole", "depends_on", List.copyOf(tasks)));
        owner.call("project.update", "unblock_on", "verified");
        Crew.draft(ownerAt(0));
        String[] settings = {"max_parallel = 2", "verify = 'ls T-*'"};

        try (Jar.Running first = east.runner(settings);
                Jar.Running second = west.runner(settings)) {
            first.await("Ready in");
            second.await("Ready in");
            ownerAt(0).call("team.launch", "teamName", "night", "integrate", "night");
            Eventually.holds(() -> assertThat(crews)
                    .as("%s", west.ended("work"))
                    .allMatch(crew -> tasks.stream().mapToLong(crew::starts).sum() == 2));

            nodes.get(0).close();
            nodes.get(1).close();
            nodes.set(1, startNode(1));
            crews.forEach(crew -> crew.script("go", ""));

            west.awaitOutcomes(Collections.nCopies(tasks.size(), "delivered").toArray(String[]::new));
            Eventually.holds(() -> assertThat(ownerAt(2)
                            .call("file_glob", "pattern", "T-*", "ref", "night")
                            .path("paths")
                            .valueStream()
                            .map(JsonNode::asString))
                    .containsExactlyElementsOf(tasks));
        }
        assertThat(tasks).allMatch(task -> east.starts(task) + west.starts(task) == 1);
    }

    private Api ownerAt(int node) {
        return new Api(URI.create("http://127.0.0.1:" + ports.get(node)), "main", owner.key());
    }

    private Jar node(int number) {
        return Jar.at(home)
                .with("ROPEWALK_DATABASE_URL", database)
                .with("ROPEWALK_PORT", String.valueOf(ports.get(number)))
                .with("ROPEWALK_PUBLIC_URL", "http://127.0.0.1:" + ports.getLast());
    }

    private Jar.Served startNode(int number) {
        return node(number).serve();
    }

    private Jar withClock(String offset) {
        return node(1).with("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1")
                .with("FAKETIME", offset)
                .with("FAKETIME_DONT_FAKE_MONOTONIC", "1")
                .with("FAKETIME_FORCE_MONOTONIC_FIX", "0");
    }

    private int work(Api dev) {
        for (int done = 0; ; done++) {
            Api.Reply taken = persist(dev, "work.take", "request_id", UUID.randomUUID());
            if (!taken.ok()) {
                assertThat(taken.code()).isEqualTo("no_eligible_work");
                return done;
            }
            Api.Reply delivery = persist(
                    dev,
                    "delivery.submit_and_request_review",
                    new Job(dev, taken.body()).held("summary", "done", "request_id", UUID.randomUUID()));
            assertThat(delivered.put(
                            taken.body().at("/task/id").asString(),
                            delivery.body().path("delivery_id").asString()))
                    .isNull();
        }
    }

    private List<JsonNode> follow() {
        List<JsonNode> events = new ArrayList<>();
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(10);
        for (long after = 0; events.size() < 3 * TASKS && System.nanoTime() < deadline; ) {
            JsonNode page = persist(owner, "events.list", "after", after, "limit", 100, "wait_seconds", 5)
                    .body();
            page.path("events").forEach(events::add);
            after = page.path("last_seq").asLong();
            LockSupport.parkNanos(page.has("next_cursor") ? 0 : 50_000_000);
        }
        return events;
    }

    /** Sends the same call until a node answers it. */
    private static Api.Reply persist(Api api, String operation, Object... arguments) {
        for (int tries = 0; tries < 600; tries++) {
            try {
                Api.Reply reply = api.attempt(operation, arguments);
                assertThat(reply.status()).as("%s", reply).isNotEqualTo(500);
                if (reply.status() < 500) {
                    return reply;
                }
            } catch (UncheckedIOException | JacksonException nginxsOwn) {
                // The node died under it.
            }
            LockSupport.parkNanos(100_000_000);
        }
        throw new AssertionError("no node answered " + operation);
    }
}
