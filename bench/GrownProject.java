import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Json;
import dev.ropewalk.server.Hub;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * A project as 140 days of work leave it, made by real operations under a clock that is moved. Seven tenths of its tasks
 * were taken, checkpointed, delivered and reviewed, a fifth of those twice. T-1 has a long history.
 */
record GrownProject(int tasks, int longHistory, int members, int files, int branches, int runs) {
    static final GrownProject SMALL = new GrownProject(1_000, 30, 5, 300, 5, 3);
    static final GrownProject LARGE = new GrownProject(100_000, 5_000, 200, 30_000, 200, 100);
    static final int CASES = 500;
    private static final int DAYS = 140;
    private static final int LANES = 32;
    private static final String MAIN = "main";

    int worked() {
        return tasks * 7 / 10;
    }

    void grow(Path data) throws Exception {
        var now = new AtomicReference<>(Instant.now().minus(Duration.ofDays(DAYS)));
        try (Hub hub = Hub.start(new Hub.Settings(data, "127.0.0.1", 0, null, MAIN, null, 0, now::get, null, null));
                Line owner = new Line(
                        hub.url(), Files.readString(data.resolve("owner.key")).strip())) {
            List<String> keys = IntStream.range(0, members)
                    .mapToObj(n -> member(owner, "member" + n))
                    .toList();
            plan(owner);
            for (int i = 0; i < longHistory; i++) {
                owner.rest(MAIN, "task.comment", Map.of("task", "T-1", "text", words(new Random(i), 20)));
            }
            for (int day = 0; day < DAYS; day++) {
                int first = day * worked() / DAYS + 1;
                int end = (day + 1) * worked() / DAYS + 1;
                Lanes.run(LANES, lane -> {
                    try (Line line = new Line(hub.url(), "")) {
                        for (int n = first + lane; n < end; n += LANES) {
                            work(line, n, keys.get(n % members), keys.get((n + 1) % members));
                        }
                    }
                    return lane;
                });
                now.updateAndGet(time -> time.plus(Duration.ofDays(1)));
            }
            push(data.resolveSibling(data.getFileName() + ".git"), hub.url().getAuthority(), owner.key);
            evaluate(new Line(hub.url(), owner.key));
        }
    }

    private static String member(Line owner, String name) {
        owner.rest(MAIN, "member.add", Map.of("name", name, "role", "reviewer"));
        List<String> scopes = List.of("work:read", "work:write", "work:review");
        return owner.rest(
                        MAIN,
                        "key.mint",
                        Map.of("label", "agent", "member", name, "scopes", scopes, "expires_in_days", 365))
                .path("key")
                .asString();
    }

    /** Every fourth task that is still open depends on the one before. */
    private void plan(Line owner) {
        Random random = new Random(tasks);
        IntStream.range(0, 5).forEach(n -> owner.rest(MAIN, "workstream.create", Map.of("key", "stream" + n)));
        for (int from = 1; from <= tasks; from += 500) {
            var drafts = IntStream.range(from, from + 500)
                    .mapToObj(n -> Line.object(
                            "ref", "r" + n,
                            "title", "Task " + words(random, 4) + " item" + n,
                            "description", words(random, 48),
                            "acceptance", List.of(words(random, 8)),
                            "priority", random.nextInt(4),
                            "labels", List.of("label" + random.nextInt(10)),
                            "workstream", "stream" + n % 5,
                            "paths", List.of("src/area" + n),
                            "depends_on", n > worked() && n % 4 == 0 ? List.of("r" + (n - 1)) : List.of()));
            owner.rest(MAIN, "task.create_many", Map.of("tasks", drafts.toList()));
        }
    }

    private static void work(Line line, int n, String author, String reviewer) {
        Random random = new Random(n);
        for (String decision : n % 5 == 0 ? List.of("return", "approve") : List.of("approve")) {
            line.key = author;
            JsonNode taken = line.rest(MAIN, "work.take", Map.of("task", "T-" + n));
            var held = Line.object("session_id", taken.path("session_id"), "fence", taken.path("fence"))
                    .put("summary", words(random, 20));
            for (int step = 0; step < 2; step++) {
                var progress = held.deepCopy().put("next_action", words(random, 8));
                line.rest(MAIN, "session.checkpoint", progress.set("context_hash", taken.path("context_hash")));
            }
            JsonNode review =
                    line.rest(MAIN, "delivery.submit_and_request_review", held).path("review_id");
            line.key = reviewer;
            line.rest(
                    MAIN,
                    "review.decide",
                    Map.of("review_id", review, "decision", decision, "comment", words(random, 10)));
        }
    }

    /** Files of about 4 KB, a commit for every thirty of them, and branches that each change three. */
    private void push(Path repository, String hub, String key) throws IOException {
        ServedHub.run(new ProcessBuilder("git", "init", "-q", "--bare", "-b", MAIN, repository.toString()));
        Random random = new Random(files);
        Process git = new ProcessBuilder("git", "-C", repository.toString(), "fast-import", "--quiet").start();
        try (Writer out = git.outputWriter()) {
            String commit =
                    "commit refs/heads/%s\ncommitter Bench <bench@example.com> 1790000000 +0000\ndata 4\nWork\n";
            for (int n = 0; n < files; n++) {
                out.write(n % 30 == 0 ? commit.formatted(MAIN) : "");
                out.write(file("src/dir" + n / 30 + "/file" + n + ".txt", "marker" + n + "end\n" + source(random)));
            }
            out.write(file("api/hello.sh", "echo hello\n") + file("executables/hello.sh", "echo hello\n"));
            for (int n = 0; n < branches; n++) {
                out.write(commit.formatted("branch" + n) + "from refs/heads/main\n");
                for (int i = 0; i < 3; i++) {
                    out.write(file("src/dir" + i + "/file" + i * 30 + ".txt", source(random)));
                }
            }
        }
        Figures.check(git.onExit().join().exitValue() == 0, "git could not make the repository");
        String url = "http://bench:" + key + "@" + hub + "/v1/projects/main/git";
        ServedHub.run(new ProcessBuilder("git", "-C", repository.toString(), "push", "-q", "--all", url));
        ServedHub.run(new ProcessBuilder("rm", "-rf", repository.toString()));
    }

    private static String file(String path, String text) {
        return "M 644 inline " + path + "\ndata " + text.getBytes(UTF_8).length + "\n" + text;
    }

    private static String source(Random random) {
        return lines(80, _ -> words(random, 6));
    }

    private void evaluate(Line owner) {
        owner.rest(
                MAIN,
                "benchmark.publish",
                Map.of(
                        "key", "quiz",
                        "policies", List.of(Map.of("id", "right", "text", "The answer is right.")),
                        "rubrics", List.of(Map.of("id", "same", "policy", "right", "type", "equals")),
                        "uploads", List.of(upload(owner, "cases", cases().getBytes(UTF_8)))));
        for (int n = 0; n < runs; n++) {
            List<String> uploads = List.of(upload(owner, "results", results(n).getBytes(UTF_8)));
            JsonNode run = owner.rest(
                            MAIN,
                            "results.submit",
                            Map.of("benchmark", "quiz", "version", "v1", "name", "candidate" + n, "uploads", uploads))
                    .path("run");
            owner.rest(MAIN, "run.complete", Map.of("run", run));
            owner.rest(MAIN, "run.wait", Map.of("run", run));
        }
    }

    static String cases() {
        return lines(CASES, n -> Json.text(Line.object("id", "c" + n, "input", "question " + n, "expected", "yes")));
    }

    static String results(int seed) {
        Random random = new Random(seed);
        return lines(
                CASES, n -> Json.text(Line.object("case", "c" + n, "output", random.nextInt(4) > 0 ? "yes" : "no")));
    }

    static String upload(Line owner, String kind, byte[] content) {
        return Json.MAPPER
                .readTree(owner.post("/v1/projects/main/uploads/" + kind, content))
                .required("upload")
                .asString();
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    static String words(Random random, int count) {
        return random.ints(count, 0, 5_000)
                .mapToObj(word -> "word" + Integer.toString(word, 36))
                .collect(Collectors.joining(" "));
    }
}
