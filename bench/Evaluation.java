import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Credential;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.client.evals.Manifest;
import dev.ropewalk.client.evals.ResultsFile;
import dev.ropewalk.core.Json;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Times evals through the launcher, with hub and client each in a 256 MB heap. ROPEWALK_DATABASE_URL is passed on to
 * the hub. DIR is the {@code grade_school_math/data} folder of github.com/openai/grade-school-math. With the path of
 * promptfoo's dist/src/entrypoint.js, {@code speed} times that too.
 *
 * <p>java -cp target/ropewalk.jar bench/Evaluation.java gsm8k DIR | speed DIR [PROMPTFOO] | scale SIZE... | large
 */
public final class Evaluation {
    static final List<String> SYSTEMS =
            List.of("6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification");
    static final String FINAL_NUMBER =
            "{id: number, policy: correct, type: number, extract: 'A: *(.*)$', expected_extract: '#### *(.*)$'}";
    static final String THREE = FINAL_NUMBER + ", {id: polite, policy: correct, type: not_contains, value: sorry},"
            + " {id: short, policy: correct, type: max_length, value: 200000}";

    Path home;
    HubClient hub;
    int receipts;

    void main(String[] arguments) throws Exception {
        new ProcessBuilder("./ropewalk", "--version").inheritIO().start().waitFor();
        home = Files.createTempDirectory("ropewalk-bench");
        Process server = command("serve", "--port", "0", "--rate-limit", "0").start();
        try {
            String banner = server.inputReader().readLine();
            var key = new Credential.Key(
                    Files.readString(home.resolve("hub/owner.key")).strip(), "owner.key");
            hub = new HubClient(
                    new Target(ApiBase.parse(banner.substring(banner.indexOf("http")) + "/v1"), key, "main", null),
                    Duration.ofMinutes(5));
            switch (arguments[0]) {
                case "gsm8k" -> reproduce(Path.of(arguments[1]));
                case "speed" -> speed(Path.of(arguments[1]), arguments.length > 2 ? arguments[2] : null);
                case "large" -> scale(5_000, 100_000, FINAL_NUMBER);
                default -> {
                    for (String size : Arrays.copyOfRange(arguments, 1, arguments.length)) {
                        scale(Integer.parseInt(size), 250, THREE);
                    }
                }
            }
        } finally {
            server.destroy();
            server.waitFor();
            new ProcessBuilder("rm", "-rf", home.toString()).start().waitFor();
        }
    }

    void reproduce(Path data) throws Exception {
        List<JsonNode> solutions = lines(data.resolve("example_model_solutions.jsonl"));
        publish("gsm8k", data.resolve("test.jsonl"), FINAL_NUMBER);
        List<String> runs = new ArrayList<>();
        for (String system : SYSTEMS) {
            JsonNode run = judge(
                    "gsm8k",
                    results(
                            solutions.size(),
                            n -> solutions.get(n).at("/" + system + "/solution").asString()));
            runs.add(run.path("run").asString());
            long agreed = lines(run("run", "export", "--run", runs.getLast())).stream()
                    .filter(it -> it.path("result")
                            .asString()
                            .equals(
                                    solutions
                                                    .get(it.path("case").asInt() - 1)
                                                    .at("/" + system + "/is_correct")
                                                    .asBoolean()
                                            ? "pass"
                                            : "fail"))
                    .count();
            System.out.printf(
                    "%s: %s pass, %s; %d of %d labels agree%n",
                    system, run.path("passed"), run.path("interval"), agreed, solutions.size());
        }
        for (int a = 0; a < runs.size(); a++) {
            for (int b = a + 1; b < runs.size(); b++) {
                ObjectNode compared = json("run", "compare", "--run", runs.get(a), "--target", runs.get(b));
                System.out.printf(
                        "%s > %s: %s%n",
                        SYSTEMS.get(a),
                        SYSTEMS.get(b),
                        compared.retain("fixed", "broken", "difference", "interval", "p_value", "verdict"));
            }
        }
    }

    /** All four systems' outputs as one Run. */
    void speed(Path data, String promptfoo) throws Exception {
        List<JsonNode> problems = lines(data.resolve("test.jsonl"));
        List<JsonNode> solutions = lines(data.resolve("example_model_solutions.jsonl"));
        int count = problems.size();
        publish("speed", write("cases.jsonl", 4 * count, n -> problems.get(n % count)), FINAL_NUMBER);
        Path results = results(
                4 * count,
                n -> solutions
                        .get(n % count)
                        .at("/" + SYSTEMS.get(n / count) + "/solution")
                        .asString());
        System.out.printf(
                "%d outputs, three commands, on a new hub: %.0f ms%n",
                4 * count, median(1, () -> judge("speed", results)));
        System.out.printf("the same, median of 7: %.0f ms%n", median(7, () -> judge("speed", results)));
        var file = new ResultsFile(results, Manifest.read(home.resolve("speed")));
        System.out.printf(
                "from the file to judged, in a running client, median of 15: %.0f ms%n",
                median(15, () -> admit(file.submit(hub, false, Json.object().put("name", "speed")))));
        List<JsonNode> open = new ArrayList<>();
        while (open.size() < 9) {
            open.add(file.submit(hub, false, Json.object().put("name", "speed")));
        }
        System.out.printf("judging alone, median of 9: %.0f ms%n", median(9, () -> admit(open.removeLast())));
        if (promptfoo != null) {
            var peer = new Promptfoo(promptfoo, Files.createDirectory(home.resolve("peer")), problems, lines(results));
            List<String> counts = new ArrayList<>();
            System.out.printf("promptfoo, median of 5: %.0f ms%n", median(5, () -> counts.add(peer.judge())));
            System.out.println(judge("speed", results).path("passed") + " passed here, and there: " + counts);
        }
    }

    void scale(int size, int outputBytes, String rubrics) throws Exception {
        String name = "scale-" + size;
        String working = "Some working, step by step.\n".repeat(outputBytes / 28);
        Path cases = write(
                "cases.jsonl",
                size,
                n -> Map.of("question", "What is " + n + " and one?", "answer", "#### " + (n + 1)));
        double publish = median(1, () -> publish(name, cases, rubrics));
        String baseline = judge(name, results(size, n -> working + "A: " + (n % 3 == 0 ? n : n + 1)))
                .path("run")
                .asString();
        Path results = results(size, n -> working + "A: " + (n % 4 == 0 ? n : n + 1));
        long start = System.nanoTime();
        CompletableFuture<JsonNode> judging = CompletableFuture.supplyAsync(() -> {
            try {
                return judge(name, results);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        List<Double> writes = new ArrayList<>();
        while (!judging.isDone()) {
            writes.add(median(1, () -> hub.call("task.create", Map.of("title", "Meanwhile"))));
            Thread.sleep(20);
        }
        double judged = (System.nanoTime() - start) / 1e6;
        writes.sort(null);
        if (judging.get().path("passed").asInt() != size - Math.ceilDiv(size, 4)) {
            throw new IllegalStateException("wrong count: " + judging.get());
        }
        String target = judging.get().path("run").asString();
        ObjectNode pin = (ObjectNode) hub.call("run.locate", Map.of("run", target));
        System.out.printf(
                Locale.ROOT,
                "%,d Cases: publish and prepare %.1f s; file to judged %.1f s; task.create meanwhile %.1f ms, 99th percentile %.0f ms;"
                        + " run_get %.2f ms; a page %.2f ms; the last page %.2f ms; a page of failures in context %.2f ms; run_compare %.0f ms; the command %.0f ms; export %.1f s%n",
                size,
                publish / 1e3,
                judged / 1e3,
                writes.get(writes.size() / 2),
                writes.get(writes.size() * 99 / 100),
                median(500, () -> hub.call("run_get", pin.deepCopy().put("run", target))),
                median(500, () -> hub.call("evaluation_results", pin.deepCopy().put("run", target))),
                median(
                        500,
                        () -> hub.call(
                                "evaluation_results",
                                pin.deepCopy()
                                        .put("run", target)
                                        .put("offset", size * rubrics.split("type:").length - size - 20))),
                median(
                        100,
                        () -> hub.call(
                                "evaluation_context",
                                pin.deepCopy().put("run", target).put("result", "fail"))),
                median(
                        9,
                        () -> hub.call(
                                "run_compare",
                                pin.deepCopy()
                                        .put("run", baseline)
                                        .put("target", target)
                                        .put("cases", "changed"))),
                median(3, () -> run("run", "compare", "--run", baseline, "--target", target)),
                median(1, () -> run("run", "export", "--run", target)) / 1e3);
    }

    Object publish(String key, Path cases, String rubrics) throws Exception {
        Path spec =
                Files.writeString(home.resolve("benchmark.yaml"), """
                key: %s
                cases: %s
                fields: {input: question, expected: answer}
                policies: [{id: correct, text: The final answer is right.}]
                rubrics: [%s]
                """.formatted(key, cases.toAbsolutePath(), rubrics));
        String version = json("eval", "publish", "--spec", spec.toString())
                .path("version")
                .asString();
        return run("eval", "prepare", "--benchmark", key, "--version", version, "--out", home + "/" + key);
    }

    JsonNode judge(String key, Path results) throws Exception {
        String run = json(
                        "eval",
                        "submit-results",
                        "--manifest",
                        home + "/" + key,
                        "--results",
                        results.toString(),
                        "--name",
                        key,
                        "--receipt",
                        home + "/receipt-" + receipts++)
                .path("run")
                .asString();
        run("eval", "complete", "--run", run);
        return json("run", "wait", "--run", run, "--timeout", "10m");
    }

    JsonNode admit(JsonNode made) {
        hub.call("run.complete", made);
        return hub.call("run.wait", Map.of("run", made.path("run"))).required("pass_rate");
    }

    Path results(int count, IntFunction<String> output) throws Exception {
        return write("results.jsonl", count, n -> Map.of("case", n + 1, "output", output.apply(n)));
    }

    Path write(String name, int count, IntFunction<Object> row) throws Exception {
        try (Writer out = Files.newBufferedWriter(home.resolve(name))) {
            for (int n = 0; n < count; n++) {
                out.write(Json.text(row.apply(n)) + "\n");
            }
        }
        return home.resolve(name);
    }

    static List<JsonNode> lines(Path file) throws Exception {
        return Files.readAllLines(file).stream().map(Json.MAPPER::readTree).toList();
    }

    ObjectNode json(String... arguments) throws Exception {
        return (ObjectNode) Json.MAPPER.readTree(run(arguments));
    }

    /** The file that holds what the command printed. */
    Path run(String... arguments) throws Exception {
        Path out = home.resolve("stdout");
        if (command(arguments)
                        .directory(home.toFile())
                        .redirectOutput(out.toFile())
                        .start()
                        .waitFor()
                != 0) {
            throw new IllegalStateException(List.of(arguments) + " failed");
        }
        return out;
    }

    ProcessBuilder command(String... arguments) {
        var builder = new ProcessBuilder(Path.of("ropewalk").toAbsolutePath().toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().removeIf(name -> name.matches("XDG_.*|ROPEWALK_(?!DATABASE_URL).*"));
        builder.environment()
                .putAll(Map.of(
                        "HOME", home.toString(), "ROPEWALK_DATA", home + "/hub", "ROPEWALK_JAVA_OPTS", "-Xmx256m"));
        return builder;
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
