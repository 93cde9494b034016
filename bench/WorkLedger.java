import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Json;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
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
    final Map<String, Map<Integer, Double>> millis = new LinkedHashMap<>();
    int rateLimit;
    Process hub;
    Path home;
    URI url;
    String key;

    void main(String[] arguments) throws Exception {
        withHub(() -> {
            SIZES.forEach(this::fill);
            latencies(3_000);
            latencies(500);
            if (arguments.length > 0) {
                taskMaster(arguments[0], 1_000);
                taskMaster(arguments[0], 10_000);
            }
            printTimes();
            System.out.printf("one disk sync: %.3f ms%n", sync());
            throughput();
            for (int round = 0; round < 3; round++) {
                waiters();
            }
            byte[] tools = new Line().post(mcp(1_000) + "?toolsets=work", rpc("tools/list", Map.of()));
            System.out.println("tools/list for work: " + tools.length + " bytes");
            return null;
        });
    }

    void printTimes() {
        millis.forEach((name, bySize) -> System.out.printf(
                "%-24s %s%n",
                name,
                bySize.entrySet().stream()
                        .map(at -> "%,d: %.3f ms".formatted(at.getKey(), at.getValue()))
                        .toList()));
    }

    void withHub(Callable<?> work) throws Exception {
        home = Files.createTempDirectory("ropewalk-bench");
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-Xmx256m"));
        command.addAll(List.of(System.getenv()
                .getOrDefault("ROPEWALK_JAVA_OPTS", "-XX:+UseG1GC")
                .split(" ")));
        command.addAll(List.of(
                "-jar",
                "target/ropewalk.jar",
                "serve",
                "--port",
                "0",
                "--rate-limit",
                "" + rateLimit,
                "--data",
                home + "/hub"));
        hub = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile())
                .start();
        try {
            while (!Files.exists(home.resolve("hub/hub.json")) && hub.isAlive()) {
                Thread.sleep(50);
            }
            url = URI.create(Json.MAPPER
                    .readTree(home.resolve("hub/hub.json"))
                    .path("api_base")
                    .asString());
            key = Files.readString(home.resolve("hub/owner.key")).strip();
            work.call();
        } finally {
            hub.destroy();
            hub.waitFor();
            Files.readAllLines(home.resolve("log")).stream()
                    .filter(line -> line.matches(".*(WARN|ERROR|Error).*"))
                    .forEach(System.out::println);
            new ProcessBuilder("rm", "-rf", home.toString()).start().waitFor();
        }
    }

    /** Tasks of about 400 bytes; the first fifth is closed, and every fourth depends on the one before. */
    void fill(int size) {
        Line line = new Line();
        line.post("/v1/project.create", Json.text(Map.of("key", "p" + size)));
        for (int from = 1; from <= size; from += 500) {
            line.call(
                    size,
                    "work_command",
                    "task.create_many",
                    "tasks",
                    IntStream.range(from, from + 500)
                            .mapToObj(n -> Map.of(
                                    "ref",
                                    "r" + n,
                                    "title",
                                    "Task " + n + " item" + n,
                                    "description",
                                    description(),
                                    "depends_on",
                                    n % 4 == 0 ? List.of("r" + (n - 1)) : List.of()))
                            .toList());
        }
        inParallel(16, lane -> {
            Line own = new Line();
            for (int n = lane + 1; n <= size / 5; n += 16) {
                own.call(size, "work_command", "task.cancel", "task", "T-" + n, "reason", "done");
            }
            return 0L;
        });
    }

    String description() {
        return String.join(
                " ",
                random.ints(48, 0, 5_000)
                        .mapToObj(word -> "word" + Integer.toString(word, 36))
                        .toList());
    }

    /** The sizes take turns, so that none has the warmer hub. */
    void latencies(int calls) {
        Line line = new Line();
        Map<String, Map<Integer, long[]>> nanos = new LinkedHashMap<>();
        for (int i = 0; i < calls; i++) {
            for (int size : SIZES) {
                int n = 1 + random.nextInt(size);
                for (Object[] call : new Object[][] {
                    {"work_query", "work.next"},
                    {"work_query", "work.prepare", "task", "T-" + n},
                    {"work_query", "work.list", "status", "open"},
                    {"work_query", "work.search", "query", "item" + n},
                    {"work_command", "work.take", "request_id", UUID.randomUUID()}
                }) {
                    JsonNode result = line.call(
                            size, (String) call[0], (String) call[1], Arrays.copyOfRange(call, 2, call.length));
                    nanos.computeIfAbsent((String) call[1], _ -> new LinkedHashMap<>())
                            .computeIfAbsent(size, _ -> new long[calls])[i] = line.took;
                    if (result.has("session_id")) {
                        line.call(size, "work_command", "session.end", "session_id", result.path("session_id"));
                    }
                }
            }
        }
        nanos.forEach((name, bySize) -> bySize.forEach((size, times) -> note(name, size, times)));
    }

    void taskMaster(String server, int size) throws Exception {
        Path root = home.resolve("peer" + size);
        Files.writeString(
                Files.createDirectories(root.resolve(".taskmaster/tasks")).resolve("tasks.json"),
                Json.text(Map.of(
                        "master",
                        Map.of(
                                "metadata",
                                Map.of(),
                                "tasks",
                                IntStream.rangeClosed(1, size)
                                        .mapToObj(n -> Map.of(
                                                "id",
                                                n,
                                                "title",
                                                "Task " + n,
                                                "description",
                                                description(),
                                                "priority",
                                                "medium",
                                                "subtasks",
                                                List.of(),
                                                "status",
                                                n <= size / 5 ? "done" : "pending",
                                                "dependencies",
                                                n % 4 == 0 ? List.of(n - 1) : List.of()))
                                        .toList()))));
        var builder = new ProcessBuilder("unshare", "-rn", "node", server).directory(root.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("HOME", root.toString());
        Process peer = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        try (Writer in = peer.outputWriter();
                BufferedReader out = peer.inputReader()) {
            exchange(
                    in,
                    out,
                    rpc(
                            "initialize",
                            Map.of(
                                    "protocolVersion",
                                    "2025-06-18",
                                    "capabilities",
                                    Map.of(),
                                    "clientInfo",
                                    Map.of("name", "bench", "version", "1"))));
            in.write("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
            for (String tool : List.of("next_task", "get_task", "set_task_status")) {
                long[] times = new long[25];
                for (int i = -10; i < times.length; i++) {
                    ObjectNode given = Json.object().put("projectRoot", root.toString());
                    if (!tool.equals("next_task")) {
                        given.put("id", String.valueOf(size / 2 + i));
                    }
                    if (tool.equals("set_task_status")) {
                        given.put("status", "in-progress");
                    }
                    times[Math.max(i, 0)] =
                            exchange(in, out, rpc("tools/call", Map.of("name", tool, "arguments", given)));
                }
                note("peer " + tool, size, times);
            }
        } finally {
            peer.destroy();
        }
    }

    static long exchange(Writer in, BufferedReader out, String request) throws IOException {
        long start = System.nanoTime();
        in.write(request + "\n");
        in.flush();
        String reply = out.readLine();
        while (!reply.contains("\"result\"") && !reply.contains("\"error\"")) {
            reply = out.readLine();
        }
        long took = System.nanoTime() - start;
        check(!Json.MAPPER.readTree(reply).at("/result/isError").asBoolean(false), reply);
        return took;
    }

    double sync() throws IOException {
        long[] times = new long[500];
        try (FileChannel file =
                FileChannel.open(home.resolve("sync"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            for (int i = 0; i < times.length; i++) {
                file.write(ByteBuffer.allocate(4_096), 0);
                long start = System.nanoTime();
                file.force(true);
                times[i] = System.nanoTime() - start;
            }
        }
        return median(times);
    }

    void throughput() throws Exception {
        double health = wrk("/healthz", null, 2);
        System.out.printf("64 connections, /healthz: %,.0f a second%n", health);
        String task = "T-@task@";
        for (Object[] call : new Object[][] {
            {"work_query", "work.prepare", "task", task},
            {"work_query", "work.next"},
            {"work_command", "task.comment", "task", task, "text", "A remark.", "request_id", "c@id@"},
            {"work_command", "task.create", "title", "Another task", "request_id", "t@id@"}
        }) {
            double rate = wrk(
                    mcp(100_000),
                    toolCall((String) call[0], (String) call[1], Arrays.copyOfRange(call, 2, call.length)),
                    2);
            System.out.printf("64 connections, %s: %,.0f a second, %.0f%%%n", call[1], rate, 100 * rate / health);
        }
    }

    /** The rate in the last of some runs of four seconds. */
    double wrk(String path, String body, int runs) throws Exception {
        String output = "";
        for (int run = 0; run < runs; run++) {
            List<String> command = new ArrayList<>(
                    List.of("wrk", "-t1", "-c64", "-d4s", url.resolve(path).toString()));
            if (body != null) {
                command.addAll(List.of(
                        "-s",
                        Files.writeString(home.resolve("load.lua"), """
                        n = %d
                        function request()
                          n = n + 1
                          local body = ([==[%s]==]):gsub("@id@", n):gsub("@task@", math.random(100000))
                          return wrk.format("POST", nil, {Authorization = "Bearer %s"}, body)
                        end
                        function response(status, headers, body)
                          if body:find('"isError":true', 1, true) then print("Refused: " .. body); os.exit(1) end
                        end
                        """.formatted(run * 100_000_000, body, key))
                                .toString()));
            }
            output = new ProcessBuilder(command).start().inputReader().readAllAsString();
            check(!output.contains("Refused") && !output.contains("Non-2xx"), output);
        }
        return Double.parseDouble(Pattern.compile("Requests/sec: +(\\S+)")
                .matcher(output)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    void waiters() throws Exception {
        String project = "w" + random.nextInt(1_000_000);
        String path = "/v1/projects/" + project + "/mcp";
        Line planner = new Line();
        planner.post("/v1/project.create", Json.text(Map.of("key", project)));
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<List<Long>> woken = threads.submit(() -> inParallel(1_000, _ -> {
                byte[] reply = new Line().post(path, toolCall("work_query", "work.next", "wait_seconds", 40));
                long at = System.nanoTime();
                check(new String(reply, UTF_8).contains("T-1"), "a waiter saw nothing");
                return at;
            }));
            Thread.sleep(2_000);
            long start = System.nanoTime();
            planner.post(path, toolCall("work_command", "task.create", "title", "New"));
            long[] delays =
                    woken.get().stream().mapToLong(at -> at - start).sorted().toArray();
            System.out.printf(
                    "1,000 waiters see a new task after: first %.1f ms, median %.1f, last %.1f%n",
                    delays[0] / 1e6, median(delays), delays[999] / 1e6);
        }
    }

    static List<Long> inParallel(int count, IntFunction<Long> work) {
        List<Future<Long>> results;
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            results = IntStream.range(0, count)
                    .mapToObj(i -> threads.submit(() -> work.apply(i)))
                    .toList();
        }
        return results.stream().map(Future::resultNow).toList();
    }

    void note(String name, int size, long[] times) {
        millis.computeIfAbsent(name, _ -> new LinkedHashMap<>()).put(size, median(times));
    }

    static double median(long[] nanos) {
        return Arrays.stream(nanos).sorted().toArray()[nanos.length / 2] / 1e6;
    }

    static String mcp(int size) {
        return "/v1/projects/p" + size + "/mcp";
    }

    static String toolCall(String tool, String op, Object... pairs) {
        ObjectNode arguments = Json.object().put("op", op);
        for (int i = 0; i < pairs.length; i += 2) {
            arguments.set((String) pairs[i], Json.tree(pairs[i + 1]));
        }
        return rpc("tools/call", Map.of("name", tool, "arguments", arguments));
    }

    static String rpc(String method, Object params) {
        return Json.text(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params));
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** One kept-alive connection. The JDK's client would take longer than the hub does. */
    final class Line {
        final Socket socket;
        final InputStream in;
        long took;

        Line() {
            try {
                socket = new Socket(url.getHost(), url.getPort());
                socket.setTcpNoDelay(true);
                in = new BufferedInputStream(socket.getInputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        JsonNode call(int size, String tool, String op, Object... pairs) {
            JsonNode result = Json.MAPPER
                    .readTree(post(mcp(size), toolCall(tool, op, pairs)))
                    .path("result");
            check(result.has("structuredContent"), result.at("/content/0/text").asString());
            return result.path("structuredContent");
        }

        byte[] post(String path, String body) {
            byte[] request = ("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + key
                            + "\r\nContent-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body)
                    .getBytes(UTF_8);
            try {
                long start = System.nanoTime();
                socket.getOutputStream().write(request);
                StringBuilder head = new StringBuilder();
                for (int tail = 0; tail != 0x0d0a0d0a; ) {
                    int next = in.read();
                    check(next >= 0, "the hub closed the connection");
                    head.append((char) next);
                    tail = tail << 8 | next;
                }
                int at = head.indexOf("Content-Length: ") + "Content-Length: ".length();
                byte[] reply = in.readNBytes(Integer.parseInt(head, at, head.indexOf("\r", at), 10));
                took = System.nanoTime() - start;
                return reply;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
