import java.io.File;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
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
    static final String PROJECT = PlainLedger.project(SIZE);

    final AtomicLong rounds = new AtomicLong();

    void main(String[] arguments) throws Exception {
        Instant end = Instant.now().plus(Duration.ofMinutes(arguments.length > 0 ? Long.parseLong(arguments[0]) : 20));
        try (ServedHub hub = new ServedHub(0)) {
            PlainLedger.fill(hub, SIZE);
            var checks = List.of(Map.of("type", "reported", "name", "ci"));
            hub.line().rest(PROJECT, "project.update", Map.of("acceptance", "checks", "checks", checks));
            var load = CompletableFuture.runAsync(
                    () -> Lanes.run(8, _ -> work(hub.line(), end)), Thread::startVirtualThread);
            for (int minute = 2; !load.isDone(); minute += 2) {
                Thread.sleep(Duration.ofSeconds(121));
                sample(hub, minute);
            }
            load.join();
        }
    }

    long work(Line line, Instant end) {
        while (Instant.now().isBefore(end)) {
            long round = rounds.incrementAndGet();
            String head = "%08x".formatted(round).repeat(5);
            String text = PlainLedger.description();
            line.command(PROJECT, "task.create", "title", "Soak", "description", text, "request_id", UUID.randomUUID());
            line.query(PROJECT, "work.next", "wait_seconds", 1);
            line.query(PROJECT, "work.search", "query", "item" + (1 + round % SIZE));
            JsonNode taken = line.command(PROJECT, "work.take", "request_id", UUID.randomUUID());
            JsonNode hash = taken.path("context_hash");
            line.holding(
                    taken, PROJECT, "session.checkpoint", "context_hash", hash, "summary", text, "next_action", "Go");
            line.holding(taken, PROJECT, "delivery.submit_and_request_review", "summary", "Done", "head", head);
            line.rest(PROJECT, "check.report", Map.of("head", head, "name", "ci", "outcome", "passed"));
            line.rest(PROJECT, "work.attention", Map.of());
            LockSupport.parkNanos(400_000_000);
        }
        return rounds.get();
    }

    void sample(ServedHub hub, int minute) throws Exception {
        String pid = String.valueOf(hub.process.pid());
        String histogram = ServedHub.run(
                new ProcessBuilder(System.getProperty("java.home") + "/bin/jcmd", pid, "GC.class_histogram"));
        System.out.printf(
                "minute %2d: %,d calls, heap %.1f MB, %d threads, %d files, WAL %.1f MB%n",
                minute,
                8 * rounds.get(),
                Long.parseLong(histogram.strip().replaceFirst("(?s).*\\s", "")) / 1e6,
                new File("/proc/" + pid + "/task").list().length,
                new File("/proc/" + pid + "/fd").list().length,
                Files.size(hub.data.resolve("ropewalk.db-wal")) / 1e6);
    }
}
