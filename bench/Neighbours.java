import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Times one agent's {@code work.take} beside what could slow it: a large project, another project's bulk writes, and another
 * credential's flood. The hub has its default rate limit. It needs wrk and, with an empty database in
 * ROPEWALK_DATABASE_URL, psql.
 *
 * <p>java -cp target/ropewalk.jar bench/Neighbours.java
 */
public final class Neighbours {
    static final int SMALL = 1_000;
    static final String POSTGRESQL = System.getenv("ROPEWALK_DATABASE_URL");

    void main() throws Exception {
        int large = POSTGRESQL == null ? 2_000 : 1_000_000;
        try (ServedHub hub = new ServedHub(2_000)) {
            for (int size : List.of(SMALL, large)) {
                hub.line().rest(null, "project.create", Map.of("key", PlainLedger.project(size)));
                add(hub.line(), size);
                if (POSTGRESQL == null) {
                    IntStream.range(1, size / 500).forEach(_ -> add(hub.line(), size));
                } else {
                    multiply(size);
                }
            }
            take(hub, SMALL, 3_000);
            System.out.printf(
                    "alone: %.2f ms at 1,000 tasks, %.2f at %,d%n",
                    take(hub, SMALL, 300), take(hub, large, 300), large);

            AtomicBoolean writing = new AtomicBoolean(true);
            var bulk = CompletableFuture.runAsync(() -> {
                for (Line line = hub.line(); writing.get(); ) {
                    add(line, large);
                }
            });
            System.out.printf("while another project adds 500 tasks at a time: %.2f ms%n", take(hub, SMALL, 200));
            writing.set(false);
            bulk.join();

            Process flood = flood(hub, PlainLedger.project(large));
            Thread.sleep(6_000);
            System.out.printf("while another key floods on 64 connections: %.2f ms%n", take(hub, SMALL, 300));
            flood.inputReader()
                    .lines()
                    .filter(line -> line.matches(".*(requests in|Non-2xx).*"))
                    .forEach(System.out::println);
        }
    }

    static Process flood(ServedHub hub, String project) throws IOException {
        String key = hub.line()
                .rest(project, "key.mint", Map.of("label", "flood", "scopes", List.of("work:read")))
                .path("key")
                .asString();
        Path script = Files.writeString(
                hub.scratch.resolve("flood.lua"),
                "wrk.method = 'POST'; wrk.headers.Authorization = 'Bearer " + key + "'");
        String url = hub.url + "/projects/" + project + "/work.next";
        return new ProcessBuilder("wrk", "-t1", "-c64", "-d12s", "-s", script.toString(), url).start();
    }

    /** Copies the project's first task up to its size in SQL, which through the API would take ten minutes. */
    static void multiply(int size) throws Exception {
        String sql = """
                insert into tasks (id, project_id, title, status, priority, labels, paths, revision, creator, contract_hash, specs_hash, created_at, moved_at)
                select t.id + n, project_id, title, status, n %% 5, labels, paths, revision, creator, contract_hash, specs_hash, t.created_at, moved_at
                from projects p join tasks t on t.id = (p.id << 32) + 1, generate_series(500, %1$d - 1) n where p.key = 'p%1$d';
                insert into task_texts select id, null, '[]', '{}', '[]' from tasks where not exists (select from task_texts where task_id = id);
                analyze""".formatted(size);
        ServedHub.run(new ProcessBuilder("psql", "-qc", sql, POSTGRESQL));
    }

    static void add(Line line, int size) {
        var drafts = IntStream.range(0, 500).mapToObj(n -> Map.of("title", "Task " + n));
        line.command(PlainLedger.project(size), "task.create_many", "tasks", drafts.toList());
    }

    static double take(ServedHub hub, int size, int times) {
        Line line = hub.line();
        List<Long> nanos = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            JsonNode taken = line.command(PlainLedger.project(size), "work.take");
            nanos.add(line.took);
            line.command(PlainLedger.project(size), "session.end", "session_id", taken.path("session_id"));
            LockSupport.parkNanos(1_000_000);
        }
        return Figures.median(nanos);
    }
}
