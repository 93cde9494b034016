import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Http;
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
 * Linux. ROPEWALK_DATABASE_URL is passed on to the hub.
 *
 * <p>java -cp target/ropewalk.jar bench/CommandLine.java [SIZE...]
 */
public final class CommandLine {
    static final byte[] LIST = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n".getBytes(UTF_8);
    static final byte[] NEXT = """
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"work_query","arguments":{"op":"work.next"}}}
            """.getBytes(UTF_8);

    Path home;
    String key;

    void main(String[] sizes) throws Exception {
        new ProcessBuilder("./ropewalk", "--version").inheritIO().start().waitFor();
        home = Files.createTempDirectory("ropewalk-bench");
        Process hub = command("serve", "--port", "0", "--rate-limit", "0").start();
        try {
            String banner = hub.inputReader().readLine();
            key = Files.readString(home.resolve("hub/owner.key")).strip();
            run("import", "examples/shortener");
            startUp();
            bridge(URI.create(banner.substring(banner.indexOf("http")) + "/mcp"));
            for (String size : sizes.length > 0 ? sizes : new String[] {"1000", "10000", "100000"}) {
                transfer(Integer.parseInt(size));
            }
        } finally {
            hub.destroy();
            hub.waitFor();
            new ProcessBuilder("rm", "-rf", home.toString()).start().waitFor();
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
        System.out.println("bridge's memory at its start: " + peakMemory(bridge));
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
        System.out.println("bridge's memory after 6,000 calls: " + peakMemory(bridge));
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
        List<String> words = new ArrayList<>(List.of("./ropewalk"));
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

    static String peakMemory(Process process) throws Exception {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024 + " MB";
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
