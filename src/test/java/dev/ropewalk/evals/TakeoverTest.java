package dev.ropewalk.evals;

import static dev.ropewalk.evals.Bench.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Two nodes on one PostgreSQL: one in this process, and one in its own, which ends in the middle of its jobs. */
class TakeoverTest {
    @TempDir
    Path home;

    @ParameterizedTest(name = "killed: {0}")
    @ValueSource(booleans = {true, false})
    void anotherNodeFinishesJudgingAndAHarnessRunAndCountsEachResultOnce(boolean killed) throws IOException {
        try (var hub = new TestHub(Db.POSTGRESQL, 0);
                var judge = new FakeJudge();
                Jar.Served node = Jar.at(home)
                        .with("ROPEWALK_DATABASE_URL", hub.databaseUrl())
                        .with("ROPEWALK_DATA", hub.data().toString())
                        .with("ROPEWALK_HARNESS_HANG", "yes")
                        .serve()) {
            Api stays = hub.owner();
            Api ends = new Api(node.url(), "main", stays.key());
            var gone = new Semaphore(0);
            Function<String, FakeJudge.Reply> usual = judge.answers;
            judge.answers = output -> {
                if (output.equals("answer 5") && judge.asked(output) == 1) {
                    gone.acquireUninterruptibly();
                }
                return usual.apply(output);
            };
            judge.judgeFor(stays, "openai", "concurrency", 1, "input_price", 1_000);
            Bench bench = Bench.publish(stays, ModelJudgeTest.MODEL, Bench.cases(10));
            String submitted = submitThroughBoth(stays, ends);
            prepareHarness(ends, stays);

            // Alone, the other node is sure to get both jobs.
            hub.close();
            ends.call("run.complete", "run", submitted);
            String managed = ends.call(
                            "run.start",
                            "benchmark",
                            "quiz",
                            "version",
                            "v1",
                            "harness",
                            "app",
                            "harness_version",
                            "v1",
                            "profile_revision",
                            setProfile(ends, "ROPEWALK_HARNESS_HANG"))
                    .path("run")
                    .asString();
            Eventually.holds(() -> {
                assertThat(judge.asked("answer 5")).isEqualTo(1);
                assertThat(numbers(bench.as(ends).read("run_get", "run", managed), "outputs"))
                        .containsExactly(4);
            });
            var _ = setProfile(ends);
            hub.restart();
            if (killed) {
                node.running().kill();
            } else {
                assertThat(node.running().stop().exit()).isZero();
            }
            gone.release();

            for (String run : List.of(submitted, managed)) {
                JsonNode standing = bench.await(run);
                assertThat(numbers(standing, "outputs", "passed", "judged"))
                        .as("%s", standing)
                        .containsExactly(10, 10, 10);
                assertThat(standing.at("/usage/judge_cost").asDouble()).isEqualTo(10);
            }
            assertThat(bench.await(managed).at("/usage/tokens").asInt())
                    .as("four outputs are from the first node, and six from the second")
                    .isEqualTo(4 * 100 + 6);
            assertThat(judge.requests)
                    .as("only the request in flight is repeated")
                    .hasSize(21);
        }
    }

    /** The two pieces part in the middle of a line. */
    private static String submitThroughBoth(Api one, Api other) {
        String lines = Bench.lines(10, n -> "{\"case\":" + n + ",\"output\":\"answer " + n + "\"}");
        List<String> pieces = Stream.concat(
                        Bench.upload(one, "results", lines.substring(0, 100)).stream(),
                        Bench.upload(other, "results", lines.substring(100)).stream())
                .toList();
        return one.call("results.submit", "benchmark", "quiz", "version", "v1", "name", "two", "uploads", pieces)
                .path("run")
                .asString();
    }

    private void prepareHarness(Api submits, Api prepares) throws IOException {
        Path source = Files.createDirectory(home.resolve("harness"));
        Files.writeString(source.resolve("harness.toml"), "setup = 'echo made > built'\nrun = 'python3 app.py'\n");
        Files.writeString(source.resolve("app.py"), """
                import json, os, sys, time
                for case in map(json.loads, sys.stdin):
                    if "HANG" in os.environ and case["id"] == "5":
                        time.sleep(300)
                    print(json.dumps({"case": case["id"], "output": open("built").read(), "tokens": 100 if "HANG" in os.environ else 1}))
                """);
        Jar.at(home)
                .against(submits.base(), submits.key())
                .run("harness submit --source harness --name app --receipt a.json".split(" "))
                .ok();
        Object[] named = {"harness", "app", "harness_version", "v1"};
        prepares.call("harness.prepare_runtime", named);
        Eventually.holds(() -> assertThat(
                        submits.call("harness.get", named).path("state").asString())
                .isEqualTo("ready"));
    }

    private static String setProfile(Api admin, String... secrets) {
        return admin.call(
                        "managed_profile.set",
                        "secrets",
                        secrets,
                        "compute_profiles",
                        Bench.json("{'standard':{'concurrency':1,'batch':4}}"))
                .path("profile_revision")
                .asString();
    }
}
