package dev.ropewalk.evals;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A published Version, and the calls that tests make about it. Cases and outputs are JSON Lines with ' for ". */
public record Bench(Api api, String version) {
    public static final String EQUALS = "[{'id':'same','policy':'right','type':'equals'}]";
    public static final String POLICY = "[{'id':'right','text':'The answer is right.'}]";

    public static Bench publish(Api api, String rubrics, String cases) {
        return publish(api, POLICY, rubrics, cases);
    }

    public static Bench publish(Api api, String policies, String rubrics, String cases) {
        return new Bench(
                api,
                api.call("benchmark.publish", spec(api, policies, rubrics, cases))
                        .path("version")
                        .asString());
    }

    static Object[] spec(Api api, String policies, String rubrics, String cases) {
        return new Object[] {
            "key",
            "quiz",
            "policies",
            json(policies),
            "rubrics",
            json(rubrics),
            "uploads",
            upload(api, "cases", cases.replace('\'', '"'))
        };
    }

    /** Cases 1 to {@code count}, each expecting "yes". */
    public static String cases(int count) {
        return lines(count, n -> "{'id':'" + n + "','input':'question " + n + "','expected':'yes'}");
    }

    public static String lines(int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }

    static List<String> upload(Api api, String kind, String text) {
        String reply = Api.send(api.request("/v1/projects/" + api.project() + "/uploads/" + kind)
                        .POST(HttpRequest.BodyPublishers.ofString(text)))
                .body();
        return List.of(Json.MAPPER.readTree(reply).required("upload").asString());
    }

    public Bench as(Api other) {
        return new Bench(other, version);
    }

    Object[] submission(int count, IntFunction<String> output, Object... more) {
        String lines = lines(count, n -> Json.text(Api.object("case", String.valueOf(n), "output", output.apply(n))));
        return with(
                more,
                "benchmark",
                "quiz",
                "version",
                version,
                "name",
                "candidate",
                "uploads",
                upload(api, "results", lines));
    }

    /** Submits the outputs of Cases 1 to {@code count} and admits the Run. */
    public String start(int count, IntFunction<String> output, Object... more) {
        String run = api.call("results.submit", submission(count, output, with(more, "allow_partial", true)))
                .path("run")
                .asString();
        api.call("run.complete", "run", run, "allow_partial", true);
        return run;
    }

    public String judged(int count, IntFunction<String> output, Object... more) {
        String run = start(count, output, more);
        assertThat(await(run).path("state").asString()).isEqualTo("complete");
        return run;
    }

    @CanIgnoreReturnValue
    public JsonNode await(String run) {
        return api.call("run.wait", "run", run);
    }

    public JsonNode read(String operation, Object... arguments) {
        return api.call(operation, pinned(arguments));
    }

    Object[] pinned(Object... arguments) {
        return with(
                arguments,
                "organization",
                "default",
                "project",
                api.project(),
                "benchmark",
                "quiz",
                "version",
                version);
    }

    JsonNode observations(String run, Object... filters) {
        return read("evaluation_results", with(filters, "run", run)).path("observations");
    }

    JsonNode compare(String baseline, String target, Object... more) {
        return read("run_compare", with(more, "run", baseline, "target", target));
    }

    static List<Integer> numbers(JsonNode object, String... fields) {
        return Stream.of(fields).map(field -> object.required(field).asInt()).toList();
    }

    private static Object[] with(Object[] arguments, Object... more) {
        return Stream.concat(Stream.of(more), Stream.of(arguments)).toArray();
    }
}
