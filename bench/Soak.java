import dev.ropewalk.core.Json;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/**
 * Eight agents create, take, checkpoint, deliver, review and search for 20 minutes, at a steady pace, on a hub with a 256 MB
 * heap. Every two minutes it prints the heap after a collection, the threads, the open files and the WAL's size. Linux only.
 *
 * <p>java -cp target/ropewalk.jar bench/Soak.java [MINUTES]
 */
public final class Soak {
    static final int SIZE = 1_000;

    final WorkLedger ledger = new WorkLedger();
    final AtomicLong rounds = new AtomicLong();

    void main(String[] arguments) throws Exception {
        Instant end = Instant.now().plus(Duration.ofMinutes(arguments.length > 0 ? Long.parseLong(arguments[0]) : 20));
        ledger.withHub(() -> {
            ledger.fill(SIZE);
            rest(ledger.new Line(), "project.update", Map.of("acceptance", "checks", "checks", new Object[] {
                Map.of("type", "reported", "name", "ci")
            }));
            var load = CompletableFuture.runAsync(() -> WorkLedger.inParallel(8, _ -> work(end)));
            for (int minute = 2; !load.isDone(); minute += 2) {
                Thread.sleep(Duration.ofSeconds(121));
                sample(minute);
            }
            return load.join();
        });
    }

    long work(Instant end) {
        WorkLedger.Line line = ledger.new Line();
        while (Instant.now().isBefore(end)) {
            long round = rounds.incrementAndGet();
            String head = "%08x".formatted(round).repeat(5);
            line.call(
                    SIZE,
                    "work_command",
                    "task.create",
                    "title",
                    "Soak " + round,
                    "description",
                    ledger.description(),
                    "request_id",
                    UUID.randomUUID());
            line.call(SIZE, "work_query", "work.next", "wait_seconds", 1);
            line.call(SIZE, "work_query", "work.search", "query", "item" + (1 + round % SIZE));
            JsonNode taken = line.call(SIZE, "work_command", "work.take", "request_id", UUID.randomUUID());
            line.call(
                    SIZE,
                    "work_command",
                    "session.checkpoint",
                    "session_id",
                    taken.path("session_id"),
                    "fence",
                    taken.path("fence"),
                    "context_hash",
                    taken.path("context_hash"),
                    "summary",
                    ledger.description(),
                    "next_action",
                    "Deliver");
            line.call(
                    SIZE,
                    "work_command",
                    "delivery.submit_and_request_review",
                    "session_id",
                    taken.path("session_id"),
                    "fence",
                    taken.path("fence"),
                    "summary",
                    "Done",
                    "head",
                    head);
            rest(line, "check.report", Map.of("head", head, "name", "ci", "outcome", "passed"));
            rest(line, "work.attention", Map.of());
            LockSupport.parkNanos(400_000_000);
        }
        return 0;
    }

    static void rest(WorkLedger.Line line, String operation, Object arguments) {
        JsonNode reply =
                Json.MAPPER.readTree(line.post("/v1/projects/p" + SIZE + "/" + operation, Json.text(arguments)));
        WorkLedger.check(!reply.has("error"), reply.toString());
    }

    void sample(int minute) throws Exception {
        String pid = String.valueOf(ledger.hub.pid());
        String histogram = new ProcessBuilder(System.getProperty("java.home") + "/bin/jcmd", pid, "GC.class_histogram")
                .start()
                .inputReader()
                .readAllAsString();
        System.out.printf(
                "minute %2d: %,d calls, heap %.1f MB, %d threads, %d files, WAL %.1f MB%n",
                minute,
                8 * rounds.get(),
                Long.parseLong(histogram.strip().replaceFirst("(?s).*\\s", "")) / 1e6,
                new File("/proc/" + pid + "/task").list().length,
                new File("/proc/" + pid + "/fd").list().length,
                Files.size(ledger.home.resolve(Path.of("hub", "ropewalk.db-wal"))) / 1e6);
    }
}
