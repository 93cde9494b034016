import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Credential;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Times a task from its creation until its agent's first instruction, then has one runner supervise 50 agents, with hub
 * and runner each in a 256 MB heap. It needs Linux and bubblewrap.
 *
 * <p>java -cp target/ropewalk.jar bench/Teams.java
 */
public final class Teams {
    static final String AGENT = """
            date +%s%N >"$HOME/$ROPEWALK_TASK.new" && mv "$HOME/$ROPEWALK_TASK.new" "$HOME/$ROPEWALK_TASK"
            grep -q '"title":"Chatter"' || exit 0
            while :; do printf '%01000d\\n' 1 2 3 4 5; sleep 1; done
            """;

    Path home;
    HubClient client;

    void main() throws Exception {
        home = Files.createTempDirectory("ropewalk-bench");
        Files.writeString(home.resolve("agent.sh"), AGENT);
        Files.writeString(
                home.resolve("runner.toml"),
                "max_parallel = 50\n[runtimes.scripted]\ncommand = ['/bin/sh', '" + home + "/agent.sh']\n");
        command(
                        "sh",
                        "-c",
                        "git init -qb main repo && cd repo && for n in $(seq 200); do seq $n 400 >$n.txt; done && git add ."
                                + " && git -c user.name=dev -c user.email=dev@example.com commit -qm Start")
                .inheritIO()
                .start()
                .waitFor();
        Process hub = ropewalk("serve", "--port", "0").start();
        Process runner = null;
        try {
            String banner = hub.inputReader().readLine();
            var key = new Credential.Key(
                    Files.readString(home.resolve("hub/owner.key")).strip(), "owner.key");
            client = new HubClient(
                    new Target(ApiBase.parse(banner.substring(banner.indexOf("http"))), key, null, null),
                    Duration.ofMinutes(1));
            runner = ropewalk("runner", "--repo", "repo", "--config", "runner.toml")
                    .redirectError(home.resolve("log").toFile())
                    .start();
            launch();
            starts("an empty ledger");
            idle(hub, runner);
            for (int batch = 0; batch < 40; batch++) {
                create(500, Map.of("title", "For another team", "priority", 3));
            }
            starts("20,000 other eligible tasks");
            fifty(runner);
        } finally {
            for (Process process : new Process[] {runner, hub}) {
                if (process != null) {
                    process.destroy();
                    process.waitFor();
                }
            }
            new ProcessBuilder("rm", "-rf", home.toString()).start().waitFor();
        }
    }

    void launch() {
        client.call(
                "team_create",
                Map.of(
                        "expectedContext",
                        client.call("app_get_connection_info", Map.of()).path("context"),
                        "runtimeSelectionVersion",
                        1,
                        "teamName",
                        "bench",
                        "members",
                        List.of(Map.of(
                                "name",
                                "dev",
                                "role",
                                "developer",
                                "runtime",
                                "scripted",
                                "labels",
                                List.of("ours")))));
        client.call(
                "team.launch", Map.of("teamName", "bench", "limits", Map.of("atOnce", 50, "perTask", 1, "total", 500)));
    }

    void starts(String beside) throws Exception {
        List<Double> millis = new ArrayList<>();
        for (int round = 0; round < 22; round++) {
            Instant before = Instant.now();
            Path mark = awaitStart(create(1, Map.of("title", "Quick", "labels", List.of("ours")))
                    .getFirst());
            millis.add(Duration.between(
                                    before,
                                    Instant.EPOCH.plusNanos(Long.parseLong(
                                            Files.readString(mark).strip())))
                            .toNanos()
                    / 1e6);
            Thread.sleep(150);
        }
        millis.removeFirst();
        Collections.sort(millis);
        System.out.printf(
                "created to started, beside %s: median %.0f ms, slowest %.0f ms%n",
                beside, millis.get(10), millis.getLast());
    }

    void idle(Process hub, Process runner) throws Exception {
        Thread.sleep(3_000);
        long before = cpuMillis(hub) + cpuMillis(runner);
        Thread.sleep(20_000);
        System.out.printf(
                "idle for 20 s: %d ms of CPU, %d child processes%n",
                cpuMillis(hub) + cpuMillis(runner) - before,
                runner.descendants().count());
    }

    void fifty(Process runner) throws Exception {
        long began = System.nanoTime();
        for (String task : create(50, Map.of("title", "Chatter", "labels", List.of("ours")))) {
            awaitStart(task);
        }
        System.out.printf("50 agents started in %.1f s%n", (System.nanoTime() - began) / 1e9);
        long before = cpuMillis(runner);
        Thread.sleep(15_000);
        System.out.printf(
                "after 15 s, %d are running; the runner used %d ms of CPU; %s%n",
                client.call("team.progress", Map.of("teamName", "bench"))
                        .path("running")
                        .size(),
                cpuMillis(runner) - before,
                Files.readAllLines(Path.of("/proc/" + runner.pid() + "/status")).stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .findFirst()
                        .orElseThrow());
    }

    List<String> create(int count, Map<String, Object> task) {
        return client.call(
                        "task.create_many",
                        Map.of(
                                "tasks",
                                IntStream.range(0, count).mapToObj(_ -> task).toList()))
                .path("tasks")
                .valueStream()
                .map(made -> made.path("id").asString())
                .toList();
    }

    Path awaitStart(String task) throws Exception {
        for (long deadline = System.nanoTime() + 30_000_000_000L; !Files.exists(home.resolve(task)); Thread.sleep(10)) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException(task + " never started: " + Files.readString(home.resolve("log")));
            }
        }
        return home.resolve(task);
    }

    static long cpuMillis(Process process) {
        return process.info().totalCpuDuration().orElseThrow().toMillis();
    }

    ProcessBuilder ropewalk(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = command(
                java,
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-jar",
                Path.of("target/ropewalk.jar").toAbsolutePath().toString());
        builder.command().addAll(List.of(arguments));
        return builder;
    }

    ProcessBuilder command(String... words) {
        var builder = new ProcessBuilder(words).directory(home.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of("HOME", home.toString(), "PATH", "/usr/bin:/bin", "ROPEWALK_DATA", home + "/hub"));
        return builder;
    }
}
