package dev.ropewalk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.access.Owner;
import dev.ropewalk.core.Json;
import dev.ropewalk.evals.Bench;
import dev.ropewalk.server.Backups;
import dev.ropewalk.server.Hub;
import dev.ropewalk.store.Store;
import dev.ropewalk.teams.Crew;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Scratch;
import dev.ropewalk.testing.TestHub;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/**
 * What a release stored opens, whole, in every later one. Each folder under {@code stored/} holds a database that a release
 * wrote and what that release read from it, and is never changed. {@code -Dstore=VERSION} writes a new one.
 */
class StoredReleasesTest {
    private static final Path STORED = Path.of("src/test/resources/stored");

    record Reading(String operation, JsonNode arguments, JsonNode reply) {}

    record Release(Instant at, List<Reading> readings) {}

    @BeforeAll
    static void storeThisReleaseIfAsked() throws IOException {
        if (System.getProperty("store") != null) {
            store(Files.createDirectories(STORED.resolve(System.getProperty("store"))));
        }
    }

    @ParameterizedTest
    @EnumSource(Db.class)
    void everyStoredReleaseReadsAsItDid(Db db) throws IOException {
        try (Stream<Path> folders = Files.list(STORED)) {
            assertThat(folders.toList()).isNotEmpty().allSatisfy(folder -> reopen(folder, db));
        }
    }

    private static void reopen(Path folder, Db db) throws IOException {
        Release release = Json.MAPPER.readValue(folder.resolve("readings.json"), Release.class);
        InstantSource then = InstantSource.fixed(release.at());
        Path data = Scratch.folder();
        try (InputStream packed = new GZIPInputStream(Files.newInputStream(folder.resolve("ropewalk.db.gz")))) {
            Files.copy(packed, data.resolve("ropewalk.db"));
        }
        AtomicReference<String> key = new AtomicReference<>();
        try (Store store = Store.open(data, null, then)) {
            Owner.recover(store, key::set);
        }
        String url = db.newUrl();
        if (url != null) {
            Backups.migrate(data, url);
        }
        try (Hub hub = Hub.start(new Hub.Settings(data, "127.0.0.1", 0, null, "main", url, 0, then))) {
            Api owner = new Api(hub.url(), "main", key.get());
            assertThat(release.readings())
                    .isNotEmpty()
                    .allSatisfy(reading -> assertHolds(
                            owner.post(reading.operation(), Json.bytes(reading.arguments()))
                                    .body(),
                            reading.reply(),
                            reading.operation()));
            assertThat(acceptedToday(owner)).isEqualTo(1);
            Job.take(owner, Job.task(owner, "New work")).finish(owner.member("second", "reviewer"));
            assertThat(acceptedToday(owner)).isEqualTo(2);
        }
    }

    private static int acceptedToday(Api owner) {
        return owner.call("work.throughput").at("/days/13/accepted").asInt();
    }

    /** A later release may add fields, and word its guidance anew. */
    private static void assertHolds(JsonNode now, JsonNode then, String path) {
        if (then.isObject()) {
            then.propertyStream()
                    .filter(field -> !field.getKey().equals("guidance"))
                    .forEach(field ->
                            assertHolds(now.path(field.getKey()), field.getValue(), path + "/" + field.getKey()));
        } else if (then.isArray()) {
            assertThat(now.size()).as(path).isEqualTo(then.size());
            IntStream.range(0, then.size()).forEach(i -> assertHolds(now.path(i), then.path(i), path + "/" + i));
        } else {
            assertThat(now).as(path).isEqualTo(then);
        }
    }

    private static void store(Path folder) throws IOException {
        try (TestHub hub = new TestHub(Db.SQLITE, 0)) {
            Api owner = hub.owner();
            String run = fill(owner);
            Object[] pin = {
                "organization", "default", "project", "main", "benchmark", "quiz", "version", "v1", "run", run
            };
            List<Reading> readings = Stream.concat(
                            Stream.of(
                                    read(owner, "work.list"),
                                    read(owner, "work.search", "query", "登录"),
                                    read(owner, "events.list", "limit", 100),
                                    read(owner, "members.list"),
                                    read(owner, "project.settings"),
                                    read(owner, "claim.inspect", "task", "T-3"),
                                    read(owner, "code_grep", "pattern", "repository"),
                                    read(owner, "logs_list"),
                                    read(owner, "run_get", pin),
                                    read(owner, "evaluation_results", pin),
                                    read(owner, "team_get", "teamName", "night")),
                            IntStream.rangeClosed(1, 4).mapToObj(n -> read(owner, "work.prepare", "task", "T-" + n)))
                    .toList();
            Files.writeString(
                    folder.resolve("readings.json"),
                    Json.tree(new Release(hub.now(), readings)).toPrettyString() + "\n",
                    StandardOpenOption.CREATE_NEW);
            Path copy = Scratch.folder().resolve("copy.db");
            Backups.backup(hub.data(), copy);
            try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("ropewalk.db.gz")))) {
                Files.copy(copy, packed);
            }
        }
    }

    /** Returns a Run's name. */
    private static String fill(Api owner) {
        Crew crew = new Crew(owner);
        Crew.write(crew.repo.resolve("executables/hello.sh"), "echo hello >&2\n");
        crew.git("add", ".");
        crew.git("commit", "-qm", "Add a handler");
        crew.jar().in(crew.repo).run("push").ok();
        owner.call("executable_run", "name", "hello");
        Crew.draft(owner);
        owner.call("project.update", "brief", "Keep it small.", "unblock_on", "verified");
        owner.call("workstream.create", "key", "api");
        Api dev = owner.member("dev", "developer", "api");
        for (String title : List.of("Accepted", "In review: 修复登录", "Claimed", "Blocked")) {
            Job.task(
                    dev,
                    title,
                    "description",
                    "Café",
                    "acceptance",
                    List.of("It works"),
                    "specs",
                    Map.of("api", "v1"),
                    "labels",
                    List.of("a"),
                    "paths",
                    List.of(title),
                    "depends_on",
                    title.equals("Blocked") ? List.of("T-3") : List.of());
        }
        Job.take(dev, "T-1").finish(owner);
        Job.take(dev, "T-2")
                .deliver("head", Job.OTHER_HEAD, "evidence", List.of(Map.of("kind", "test", "summary", "3 pass")));
        Job held = Job.take(dev, "T-3");
        held.start();
        held.checkpoint("Half way");
        held.call("wait.open", "question", "Which port?");
        owner.call("task.comment", "task", "T-3", "text", "Soon.");
        return Bench.publish(owner, Bench.EQUALS, Bench.cases(3)).judged(3, n -> n == 1 ? "no" : "yes");
    }

    private static Reading read(Api owner, String operation, Object... arguments) {
        return new Reading(operation, Api.object(arguments), owner.call(operation, arguments));
    }
}
