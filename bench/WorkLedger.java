import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Times the ledger through MCP, on a new hub with a 256 MB heap. It needs wrk; with the path of Task Master's
 * dist/mcp-server.js, it times that too. ROPEWALK_DATABASE_URL and ROPEWALK_JAVA_OPTS are passed on to the hub.
 *
 * <p>java -cp target/ropewalk.jar bench/WorkLedger.java [TASK_MASTER]
 */
public final class WorkLedger {
    static final List<Integer> SIZES = List.of(1_000, 10_000, 100_000);

    final Random random = new Random(1);
    final Figures figures = new Figures();

    void main(String[] arguments) throws Exception {
        try (ServedHub hub = new ServedHub(0)) {
            SIZES.forEach(size -> PlainLedger.fill(hub, size));
            latencies(hub.line());
            if (arguments.length > 0) {
                taskMaster(hub.scratch, arguments[0], 1_000);
                taskMaster(hub.scratch, arguments[0], 10_000);
            }
            figures.print();
            System.out.printf("one disk sync: %.3f ms%n", sync(hub.scratch.resolve("sync")));
            throughput(new Wrk(hub));
            for (int round = 0; round < 3; round++) {
                waiters(hub, "w" + round);
            }
            byte[] tools = hub.line().post(Line.mcpPath("main") + "?toolsets=work", Line.rpc("tools/list", Map.of()));
            System.out.println("tools/list for work: " + tools.length + " bytes");
        }
    }

    /** The sizes take turns, so that none has the warmer hub. */
    void latencies(Line line) {
        for (int i = 0; i < 4_000; i++) {
            for (int size : SIZES) {
                String project = PlainLedger.project(size);
                int n = 1 + random.nextInt(size);
                line.query(project, "work.next");
                figures.add("work.next", project, line.took);
                line.query(project, "work.prepare", "task", "T-" + n);
                figures.add("work.prepare", project, line.took);
                line.query(project, "work.list", "status", "open");
                figures.add("work.list", project, line.took);
                line.query(project, "work.search", "query", "item" + n);
                figures.add("work.search", project, line.took);
                JsonNode taken = line.command(project, "work.take", "request_id", UUID.randomUUID());
                figures.add("work.take", project, line.took);
                line.command(project, "session.end", "session_id", taken.path("session_id"));
            }
        }
    }

    void taskMaster(Path scratch, String server, int size) throws IOException {
        String root = scratch.resolve("peer" + size).toString();
        var tasks = IntStream.rangeClosed(1, size)
                .mapToObj(n -> Line.object(
                        "id",
                        n,
                        "title",
                        "Task " + n,
                        "description",
                        PlainLedger.description(),
                        "priority",
                        "medium",
                        "subtasks",
                        List.of(),
                        "status",
                        n <= size / 5 ? "done" : "pending",
                        "dependencies",
                        n % 4 == 0 ? List.of(n - 1) : List.of()));
        try (StdioServer peer = StdioServer.taskMaster(Path.of(root), server, tasks.toList())) {
            for (int i = 0; i < 50; i++) {
                String id = String.valueOf(size / 2 + i);
                peer.call("next_task", "projectRoot", root);
                figures.add("peer next_task", PlainLedger.project(size), peer.took);
                peer.call("get_task", "projectRoot", root, "id", id);
                figures.add("peer get_task", PlainLedger.project(size), peer.took);
                peer.call("set_task_status", "projectRoot", root, "id", id, "status", "in-progress");
                figures.add("peer set_task_status", PlainLedger.project(size), peer.took);
            }
        }
    }

    static double sync(Path path) throws IOException {
        List<Long> times = new ArrayList<>();
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            for (int i = 0; i < 500; i++) {
                file.write(ByteBuffer.allocate(4_096), 0);
                long start = System.nanoTime();
                file.force(true);
                times.add(System.nanoTime() - start);
            }
        }
        return Figures.median(times);
    }

    static void throughput(Wrk wrk) throws IOException {
        double health = warmRate(wrk, "/healthz", null);
        System.out.printf("64 connections, /healthz: %,.0f a second%n", health);
        for (ObjectNode call : List.of(
                Line.object("op", "work.prepare", "task", "T-@task@"),
                Line.object("op", "work.next"),
                Line.object("op", "task.comment", "task", "T-@task@", "text", "A remark.", "request_id", "c@id@"),
                Line.object("op", "task.create", "title", "Another task", "request_id", "t@id@"))) {
            String tool = call.has("request_id") ? "work_command" : "work_query";
            double rate = warmRate(wrk, Line.mcpPath(PlainLedger.project(100_000)), Line.toolCall(tool, call));
            System.out.printf(
                    "64 connections, %s: %,.0f a second, %.0f%%%n", call.path("op"), rate, 100 * rate / health);
        }
    }

    static double warmRate(Wrk wrk, String path, String body) throws IOException {
        wrk.rate(path, body);
        return wrk.rate(path, body);
    }

    static void waiters(ServedHub hub, String project) throws InterruptedException {
        Line planner = hub.line();
        planner.rest(null, "project.create", Map.of("key", project));
        String wait = Line.toolCall("work_query", Map.of("op", "work.next", "wait_seconds", 40));
        var woken = CompletableFuture.supplyAsync(() -> Lanes.run(1_000, _ -> {
            byte[] reply = hub.line().post(Line.mcpPath(project), wait);
            long at = System.nanoTime();
            Figures.check(new String(reply, UTF_8).contains("T-1"), "a waiter saw nothing");
            return at;
        }));
        Thread.sleep(2_000);
        long start = System.nanoTime();
        planner.command(project, "task.create", "title", "New");
        List<Long> delays = woken.join().stream().map(at -> at - start).sorted().toList();
        System.out.printf(
                "1,000 waiters see a new task after: first %.1f ms, median %.1f, last %.1f%n",
                delays.getFirst() / 1e6, Figures.median(delays), delays.getLast() / 1e6);
    }
}
