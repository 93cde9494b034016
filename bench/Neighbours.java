import dev.ropewalk.core.Json;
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

    final WorkLedger ledger = new WorkLedger();

    void main() throws Exception {
        boolean onPostgresql = System.getenv("ROPEWALK_DATABASE_URL") != null;
        int large = onPostgresql ? 1_000_000 : 2_000;
        ledger.rateLimit = 2_000;
        ledger.withHub(() -> {
            for (int size : List.of(SMALL, large)) {
                ledger.new Line().post("/v1/project.create", Json.text(Map.of("key", "p" + size)));
                add(ledger.new Line(), size);
                if (onPostgresql) {
                    multiply(size);
                } else {
                    IntStream.range(1, size / 500).forEach(_ -> add(ledger.new Line(), size));
                }
            }
            take(SMALL, 1_500);
            System.out.printf(
                    "alone: %.2f ms at 1,000 tasks, %.2f at %,d%n", take(SMALL, 300), take(large, 300), large);

            AtomicBoolean writing = new AtomicBoolean(true);
            var bulk = CompletableFuture.runAsync(() -> {
                for (WorkLedger.Line line = ledger.new Line(); writing.get(); ) {
                    add(line, large);
                }
            });
            System.out.printf("while another project adds 500 tasks at a time: %.2f ms%n", take(SMALL, 200));
            writing.set(false);
            bulk.join();

            String flooder = Json.MAPPER
                    .readTree(ledger.new Line()
                            .post(
                                    "/v1/projects/p" + large + "/key.mint",
                                    Json.text(Map.of("label", "flood", "scopes", List.of("work:read")))))
                    .path("key")
                    .asString();
            String script = "wrk.method = 'POST'; wrk.headers.Authorization = 'Bearer " + flooder + "'";
            Process flood = new ProcessBuilder(
                            "wrk",
                            "-t1",
                            "-c64",
                            "-d12s",
                            "-s",
                            java.nio.file.Files.writeString(ledger.home.resolve("flood.lua"), script)
                                    .toString(),
                            ledger.url
                                    .resolve("/v1/projects/p" + large + "/work.next")
                                    .toString())
                    .start();
            Thread.sleep(6_000);
            System.out.printf("while another key floods on 64 connections: %.2f ms%n", take(SMALL, 300));
            flood.inputReader()
                    .lines()
                    .filter(line -> line.matches(".*(requests in|Non-2xx).*"))
                    .forEach(System.out::println);
            return null;
        });
    }

    /** Copies the project's first task up to its size in SQL, which through the API would take ten minutes. */
    void multiply(int size) throws Exception {
        String sql = """
                insert into tasks (id, project_id, title, status, priority, labels, paths, revision, creator, contract_hash, specs_hash, created_at, moved_at)
                select t.id + n, project_id, title, status, n %% 5, labels, paths, revision, creator, contract_hash, specs_hash, t.created_at, moved_at
                from projects p join tasks t on t.id = (p.id << 32) + 1, generate_series(500, %1$d - 1) n where p.key = 'p%1$d';
                insert into task_texts select id, null, '[]', '{}', '[]' from tasks where not exists (select from task_texts where task_id = id);
                analyze""".formatted(size);
        WorkLedger.check(
                new ProcessBuilder("psql", "-qc", sql, System.getenv("ROPEWALK_DATABASE_URL"))
                                .inheritIO()
                                .start()
                                .waitFor()
                        == 0,
                "psql failed");
    }

    void add(WorkLedger.Line line, int size) {
        line.call(
                size,
                "work_command",
                "task.create_many",
                "tasks",
                IntStream.range(0, 500)
                        .mapToObj(n -> Map.of("title", "Task " + n))
                        .toList());
    }

    double take(int size, int times) {
        WorkLedger.Line line = ledger.new Line();
        long[] nanos = new long[times];
        for (int i = 0; i < times; i++) {
            JsonNode taken = line.call(size, "work_command", "work.take");
            nanos[i] = line.took;
            line.call(size, "work_command", "session.end", "session_id", taken.path("session_id"));
            LockSupport.parkNanos(1_000_000);
        }
        return WorkLedger.median(nanos);
    }
}
