import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Http;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Pushes a checkout to a new hub with a 1 GB heap, and times the hub's REST API beside git and ripgrep.
 *
 * <p>java -cp target/ropewalk.jar bench/CodeSearch.java CHECKOUT push|jdk|linux
 *
 * <p>{@code push} times pushes, and work on 200 branches; the others time reads, with patterns that suit that source.
 */
public final class CodeSearch {
    final Map<String, List<String>> selective = Map.of(
            "jdk",
                    List.of(
                            "ConcurrentSkipListSet",
                            "(?i)threadlocalrandom",
                            "StampedLock|ForkJoinWorkerThread|CyclicBarrier",
                            "synchronized.*wait",
                            "NoSuchWordAnywhere"),
            "linux",
                    List.of(
                            "kvm_mmu_page_fault",
                            "(?i)ext4_journal_start",
                            "tcp_sendmsg|udp_recvmsg|inet_bind",
                            "spin_lock.*rq_of",
                            "NoSuchWordAnywhere"));
    final List<String> broad = List.of("return", "\\bsize\\b", "[A-Z]{12,}\\d", "[A-Z].{20}\\d;", "[qz]{3}", "^\\s*$");

    Path checkout;
    String project;
    String key;

    void main(String[] arguments) throws Exception {
        checkout = Path.of(arguments[0]).toAbsolutePath();
        Path scratch = Files.createTempDirectory("ropewalk-bench");
        Path data = scratch.resolve("data");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process hub = new ProcessBuilder(
                        java,
                        "-Xmx1g",
                        "-jar",
                        "target/ropewalk.jar",
                        "serve",
                        "--port",
                        "0",
                        "--rate-limit",
                        "0",
                        "--data",
                        data.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            while (!Files.exists(data.resolve("hub.json")) && hub.isAlive()) {
                Thread.sleep(50);
            }
            project = Json.MAPPER
                            .readTree(data.resolve("hub.json"))
                            .path("api_base")
                            .asString() + "/projects/main/";
            key = Files.readString(data.resolve("owner.key")).strip();
            IO.println("| what | hub, ms | peer, ms | peer / hub |\n|---|---|---|---|");
            String[] push = {
                "git",
                "-c",
                "http.extraHeader=Authorization: Bearer " + key,
                "push",
                "-q",
                project + "git",
                "HEAD:refs/heads/main"
            };
            run(checkout, "sync");
            double first = median(0, 1, () -> run(checkout, push));
            System.err.printf("Pushed in %.1f s.%n", first / 1000);
            if (arguments[1].equals("push")) {
                pushes(scratch.resolve("clone"), push, first);
                branches();
            } else {
                searches(selective.get(arguments[1]));
                listings();
            }
            hub.destroy();
            hub.waitFor();
            Path index = data.resolve("cache/node-1/1/index");
            long content = Files.size(index.resolve("content"));
            try (var files = Files.list(index)) {
                long all = files.mapToLong(file -> file.toFile().length()).sum();
                System.out.printf(
                        "%nThe index is %.1f%% beyond the content's %d MB.%n",
                        100.0 * (all - content) / content, content / 1_000_000);
            }
        } finally {
            hub.destroyForcibly().waitFor();
            Folders.delete(scratch);
        }
    }

    void pushes(Path clone, String[] push, double first) throws Exception {
        run(checkout, "sync");
        row(
                "first push, beside `git clone --no-local`",
                first,
                median(0, 1, () -> run(checkout, "git", "clone", "-q", "--no-local", ".", clone.toString())));
        run(checkout, "sync");
        List<String> files = run(clone, "git", "ls-files").lines().toList();
        double[] times = new double[5];
        push[push.length - 1] = "HEAD:refs/heads/change";
        for (int round = 0; round < times.length; round++) {
            List<String> commit = new ArrayList<>(List.of(
                    "git",
                    "-c",
                    "user.name=dev",
                    "-c",
                    "user.email=dev@example.com",
                    "-c",
                    "gc.auto=0",
                    "commit",
                    "-qm",
                    "Change"));
            for (int i = 0; i < 20; i++) {
                commit.add(files.get(i * (files.size() / 20)));
                Files.writeString(
                        clone.resolve(commit.getLast()), "// round " + round + "\n", StandardOpenOption.APPEND);
            }
            run(clone, commit.toArray(String[]::new));
            times[round] = median(0, 1, () -> run(clone, push));
        }
        Arrays.sort(times);
        System.out.printf("| a push of 20 files | %.0f | | |%n", times[times.length / 2]);
    }

    /** Makes 200 branches of one edit each, and reads them in turn, so that few stay in the hub's memory. */
    void branches() throws Exception {
        List<String> files =
                run(checkout, "git", "ls-files", "*.c", "*.java").lines().toList();
        var turn = new AtomicInteger();
        Supplier<String> branch = () -> "branch-" + turn.getAndIncrement() % 200;
        Map<String, Callable<?>> calls = new LinkedHashMap<>();
        calls.put(
                "`file.commit` to a new branch",
                () -> call(
                        "file.commit",
                        Map.of(
                                "path",
                                files.get(turn.get() * 7919 % files.size()) + ".txt",
                                "text",
                                "Edit " + turn,
                                "base",
                                "main",
                                "branch",
                                branch.get())));
        calls.put(
                "a branch's first search",
                () -> call("code_grep", Map.of("pattern", "NoSuchWord", "ref", branch.get())));
        calls.put("searching them in turn", calls.get("a branch's first search"));
        calls.put("searching main", () -> call("code_grep", Map.of("pattern", "NoSuchWord")));
        calls.put(
                "`file_read` of each", () -> call("file_read", Map.of("path", files.getFirst(), "ref", branch.get())));
        calls.put("`project_get`", () -> call("project_get", Map.of()));
        for (Map.Entry<String, Callable<?>> each : calls.entrySet()) {
            System.out.printf("| %s | %.1f | | |%n", each.getKey(), median(0, 200, each.getValue()));
        }
    }

    void searches(List<String> patterns) throws Exception {
        // A hub runs for days, so it is timed once the JIT has compiled its request path.
        for (int i = 0; i < 5_000; i++) {
            call("code_grep", Map.of("pattern", patterns.get(i % 50 < patterns.size() ? i % 50 : 4), "mode", "count"));
        }
        List<Double> ratios = new ArrayList<>();
        for (String pattern : Stream.concat(patterns.stream(), broad.stream()).toList()) {
            String[] rg = {"rg", "--no-config", "--crlf", "-uu", "-g", "!.git", "-cI", "-e", pattern, "."};
            Map<String, Object> request = Map.of("pattern", pattern, "mode", "count");
            boolean isSelective = patterns.contains(pattern);
            long[] lines = new long[2];
            double hub = median(
                    0,
                    isSelective ? 21 : 1,
                    () -> lines[0] = call("code_grep", request).path("total").asLong());
            double peer = median(
                    0,
                    isSelective ? 3 : 1,
                    () -> lines[1] =
                            run(checkout, rg).lines().mapToLong(Long::parseLong).sum());
            String difference = lines[0] == lines[1] ? "" : " (ripgrep: " + lines[1] + ")";
            double ratio =
                    row("`%s`: %d lines%s".formatted(pattern.replace("|", "\\|"), lines[0], difference), hub, peer);
            if (isSelective) {
                ratios.add(ratio);
            }
        }
        System.out.printf(
                "| median of the selective patterns | | | %.1f |%n",
                ratios.stream().sorted().toList().get(ratios.size() / 2));
        System.out.printf(
                "| first page of `return` | %.2f | | |%n",
                median(1_000, 21, () -> call("code_grep", Map.of("pattern", "return"))));
    }

    void listings() throws Exception {
        List<String> files = run(checkout, "git", "ls-files").lines().toList();
        String file = files.get(files.size() / 2);
        String glob = "*ock*.{java,h}";
        double peer =
                median(1, 5, () -> run(checkout, "rg", "--no-config", "--files", "-uu", "-g", glob, "-g", "!.git"));
        row(
                "`file_glob " + glob + "`, beside `rg --files -g`",
                median(500, 21, () -> call("file_glob", Map.of("pattern", glob, "limit", 1000))),
                peer);
        row("`tree_list`", median(500, 21, () -> call("tree_list", Map.of("depth", 2))), peer);
        row("`file_read`", median(500, 21, () -> call("file_read", Map.of("path", file))), peer);
    }

    double row(String what, double hub, double peer) {
        System.out.printf("| %s | %.2f | %.0f | %.2f |%n", what, hub, peer, peer / hub);
        return peer / hub;
    }

    double median(int warmUps, int runs, Callable<?> work) throws Exception {
        double[] millis = new double[runs];
        for (int i = -warmUps; i < runs; i++) {
            long start = System.nanoTime();
            work.call();
            millis[Math.max(0, i)] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[runs / 2];
    }

    JsonNode call(String operation, Map<String, Object> arguments) throws IOException {
        Http.Reply reply = Http.send(
                URI.create(project + operation),
                Map.of("Authorization", "Bearer " + key, "Content-Type", "application/json"),
                Json.bytes(arguments),
                Duration.ofMinutes(1));
        if (!reply.succeeded()) {
            throw new IllegalStateException(new String(reply.body(), UTF_8));
        }
        return reply.json();
    }

    String run(Path folder, String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() > (command[0].equals("rg") ? 1 : 0)) {
            throw new IllegalStateException(command[0] + " failed");
        }
        return output;
    }
}
