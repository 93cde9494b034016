import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Http;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import java.io.BufferedReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Times the launcher's start-up, the bridge, imports and exports, with hub and client each in a 256 MB heap. It needs
 * Linux. ROPEWALK_DATABASE_URL is passed on to the hub. With {@code start} or {@code memory}, it measures a hub with default
 * settings instead, through the launcher and from the plain jar; the latter needs wrk.
 *
 * <p>java -cp target/ropewalk.jar bench/CommandLine.java [SIZE... | start | memory]
 */
public final class CommandLine {
    static final byte[] LIST = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n".getBytes(UTF_8);
    static final byte[] NEXT = """
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"work_query","arguments":{"op":"work.next"}}}
            """.getBytes(UTF_8);

    static final List<String> LAUNCHER = List.of("./ropewalk");
    static final List<String> PLAIN_JAR =
            List.of(System.getProperty("java.home") + "/bin/java", "-jar", "target/ropewalk.jar");

    Path home;
    String key;

    void main(String[] sizes) throws Exception {
        new ProcessBuilder("./ropewalk", "--version").inheritIO().start().waitFor();
        home = Files.createTempDirectory("ropewalk-bench");
        try {
            switch (String.join(" ", sizes)) {
                case "start" -> hubStarts();
                case "memory" -> hubMemory();
                default -> clients(sizes);
            }
        } finally {
            ProcessHandle.current().children().forEach(child -> {
                child.destroy();
                child.onExit().join();
            });
            Folders.delete(home);
        }
    }

    /** A hub that has answered an agent's first call. */
    record Started(Process process, URI url, String key) {
        void stop() {
            process.destroy();
            process.onExit().join();
        }
    }

    Started serve(List<String> program, String folder) throws Exception {
        ProcessBuilder builder = command();
        builder.environment().remove("ROPEWALK_JAVA_OPTS");
        builder.command(new ArrayList<>(program))
                .command()
                .addAll(List.of("serve", "--port", "0", "--rate-limit", "0", "--data", home + "/" + folder));
        Process hub = builder.start();
        String banner = hub.inputReader().readLine();
        var started = new Started(
                hub,
                URI.create(banner.substring(banner.indexOf("http"))),
                Files.readString(home.resolve(folder + "/owner.key")).strip());
        Http.send(
                        started.url.resolve("/mcp"),
                        Map.of("Authorization", "Bearer " + started.key),
                        NEXT,
                        Duration.ofSeconds(9))
                .json()
                .requiredAt("/result/structuredContent");
        return started;
    }

    void hubStarts() throws Exception {
        for (List<String> program : List.of(LAUNCHER, PLAIN_JAR)) {
            double[][] seconds = new double[2][5];
            for (int round = 0; round < 5; round++) {
                for (double[] firstOrLater : seconds) {
                    long start = System.nanoTime();
                    Started hub = serve(program, program.size() + "-" + round);
                    firstOrLater[round] = (System.nanoTime() - start) / 1e9;
                    hub.stop();
                }
            }
            Arrays.stream(seconds).forEach(Arrays::sort);
            System.out.printf(
                    "%s: first start %.2f s, later %.2f s%n", program.getLast(), seconds[0][2], seconds[1][2]);
        }
    }

    void hubMemory() throws Exception {
        List<Started> hubs = List.of(serve(LAUNCHER, "launcher"), serve(PLAIN_JAR, "jar"));
        Runnable resident = () -> System.out.println(
                hubs.stream().map(hub -> memory(hub.process, "VmRSS")).toList());
        System.out.println("[launcher, plain jar]");
        Thread.sleep(3_000);
        System.out.print("resident after the start: ");
        resident.run();
        for (Started hub : hubs) {
            load(hub, "task.create", "{\"title\": \"A task\"}", 3);
            load(hub, "work.prepare", "{\"task\": \"T-5\"}", 22);
        }
        double[] rates = new double[2];
        for (int round = 0; round < 8; round++) {
            rates[round % 2] += load(hubs.get(round % 2), "work.prepare", "{\"task\": \"T-5\"}", 4) / 4;
        }
        System.out.printf("work.prepare a second: [%.0f, %.0f]%nresident after that load: ", rates[0], rates[1]);
        resident.run();
        Thread.sleep(60_000);
        System.out.print("resident a minute later: ");
        resident.run();
    }

    /** Calls a second, on 64 connections. */
    double load(Started hub, String operation, String body, int seconds) throws Exception {
        Path script = Files.writeString(
                home.resolve("load.lua"),
                "wrk.method = 'POST'; wrk.headers.Authorization = 'Bearer %s'; wrk.body = '%s'"
                        .formatted(hub.key, body));
        return Wrk.rate(hub.url.resolve("/v1/projects/main/" + operation), script, seconds);
    }

    void clients(String[] sizes) throws Exception {
        Process hub = command("serve", "--port", "0", "--rate-limit", "0").start();
        String banner = hub.inputReader().readLine();
        key = Files.readString(home.resolve("hub/owner.key")).strip();
        run("import", "examples/shortener");
        startUp();
        bridge(URI.create(banner.substring(banner.indexOf("http")) + "/mcp"));
        for (String size : sizes.length > 0 ? sizes : new String[] {"1000", "10000", "100000"}) {
            transfer(Integer.parseInt(size));
        }
    }

    void startUp() throws Exception {
        System.out.printf("task list, start to end: %.0f ms%n", median(11, () -> run("task", "list")));
        System.out.printf(
                "bridge, start to tools/list: %.0f ms%n",
                median(11, () -> {
                    Process bridge = command("mcp").start();
                    ask(bridge, LIST);
                    return bridge.destroyForcibly();
                }));
    }

    void bridge(URI url) throws Exception {
        Process bridge = command("mcp").start();
        ask(bridge, LIST);
        System.out.println("bridge's memory at its start: " + memory(bridge, "VmHWM"));
        Map<String, String> headers = Map.of("Authorization", "Bearer " + key);
        double direct = 0;
        double bridged = 0;
        for (int round = 0; round < 3; round++) {
            direct = median(
                    2_000,
                    () -> Json.MAPPER
                            .readTree(Http.send(url, headers, NEXT, Duration.ofSeconds(9))
                                    .body())
                            .required("result"));
            bridged = median(2_000, () -> ask(bridge, NEXT));
        }
        System.out.printf("work.next: %.2f ms direct, %.2f ms through the bridge%n", direct, bridged);
        System.out.println("bridge's memory after 6,000 calls: " + memory(bridge, "VmHWM"));
        bridge.destroy();
    }

    /** Tasks of about 400 bytes: the first fifth done, and every fourth depending on the one before. */
    void transfer(int size) throws Exception {
        Path file = home.resolve(size + ".csv");
        try (var out = Files.newBufferedWriter(file)) {
            out.write("id,title,status,depends_on,description\n");
            for (int i = 1; i <= size; i++) {
                out.write("n%d,Handle case %d,%s,%s,%s\n"
                        .formatted(
                                i,
                                i,
                                i <= size / 5 ? "done" : "open",
                                i % 4 == 0 ? "n" + (i - 1) : "",
                                ("Check input " + i % 977 + " and report what is wrong with it. ").repeat(8)));
            }
        }
        String project = "p" + size;
        run("project", "create", project);
        Callable<?> importing = () -> run("import", file.toString(), "--project", project);
        System.out.printf(
                "%,d tasks: import %.1f s, again %.1f s, export %.1f s%n",
                size,
                median(1, importing) / 1e3,
                median(1, importing) / 1e3,
                median(1, () -> run("export", "--project", project)) / 1e3);
    }

    Object ask(Process bridge, byte[] request) throws Exception {
        bridge.getOutputStream().write(request);
        bridge.getOutputStream().flush();
        BufferedReader replies = bridge.inputReader(UTF_8);
        return Json.MAPPER.readTree(replies.readLine()).required("result");
    }

    Process run(String... arguments) throws Exception {
        Process process = command(arguments)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (process.waitFor() != 0) {
            throw new IllegalStateException(List.of(arguments) + " failed");
        }
        return process;
    }

    ProcessBuilder command(String... arguments) {
        List<String> words = new ArrayList<>(LAUNCHER);
        words.addAll(List.of(arguments));
        var builder = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT);
        Map<String, String> variables = builder.environment();
        variables.keySet().removeIf(name -> name.matches("XDG_.*|ROPEWALK_(?!DATABASE_URL).*"));
        variables.putAll(
                Map.of("HOME", home.toString(), "ROPEWALK_DATA", home + "/hub", "ROPEWALK_JAVA_OPTS", "-Xmx256m"));
        if (key != null) {
            variables.put("ROPEWALK_API_KEY", key);
        }
        return builder;
    }

    static String memory(Process process, String kind) {
        String status = Io.unchecked(() -> Files.readString(Path.of("/proc/" + process.pid() + "/status")));
        return Long.parseLong(status.replaceFirst("(?s).*" + kind + ":\\s*(\\d+).*", "$1")) / 1024 + " MB";
    }

    static double median(int times, Callable<?> work) throws Exception {
        double[] millis = new double[times];
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            work.call();
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[times / 2];
    }
}
