package dev.ropewalk.evals;

import static dev.ropewalk.evals.Bench.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A hub in a process of its own, with secrets in its environment. */
class DurabilityTest {
    @TempDir
    Path home;

    @Test
    void afterAKillJudgingFinishesAndNothingStoredIsPaidForAgain() throws Exception {
        Jar jar = Jar.at(home).with("ROPEWALK_JUDGE_KEY", "judge-key-1234");
        var stuck = new CountDownLatch(1);
        var killed = new Semaphore(0);
        try (var judge = new FakeJudge()) {
            Function<String, FakeJudge.Reply> usual = judge.answers;
            judge.answers = output -> {
                if (output.equals("20") && stuck.getCount() > 0) {
                    stuck.countDown();
                    killed.acquireUninterruptibly();
                }
                return usual.apply(output);
            };
            String run;
            try (Jar.Served first = jar.serve()) {
                Api owner = new Api(first.url(), "main", first.ownerKey());
                judge.judgeFor(owner, "openai", "key_env", "ROPEWALK_JUDGE_KEY", "concurrency", 1);
                run = Bench.publish(owner, ModelJudgeTest.MODEL, Bench.cases(40))
                        .start(40, String::valueOf);
                assertThat(stuck.await(60, TimeUnit.SECONDS)).isTrue();
            }
            killed.release();
            try (Jar.Served second = jar.serve()) {
                Bench bench = new Bench(new Api(second.url(), "main", second.ownerKey()), "v1");
                assertThat(numbers(bench.await(run), "passed", "pending")).containsExactly(40, 0);
                assertThat(Api.each(bench.observations(run, "limit", 100), "case"))
                        .hasSize(40)
                        .doesNotHaveDuplicates();
                assertThat(judge.requests).hasSize(41);
                assertThat(judge.asked("20")).isEqualTo(2);
                assertThat(judge.requests.getLast().headers().get("Authorization"))
                        .containsExactly("Bearer judge-key-1234");
            }
        }
    }

    @Test
    void outputsThatOutweighTheHeapsAreJudgedPagedComparedAndExported() throws IOException {
        String working = "Some working. ".repeat(7_200);
        Jar small = Jar.at(home).with("ROPEWALK_JAVA_OPTS", "-Xmx80m");
        try (Jar.Served served = small.serve()) {
            Bench bench = Bench.publish(
                    new Api(served.url(), "main", served.ownerKey()),
                    Bench.EQUALS.replace("equals", "contains"),
                    Bench.cases(1_000));
            Jar jar = small.against(served.url(), served.ownerKey()).with("WORKING", working);
            JsonNode checked = jar.run(
                            "eval",
                            "check",
                            "--baseline",
                            bench.judged(1_000, _ -> "no"),
                            "--exec",
                            "for n in $(seq 1000); do echo '{\"case\":'$n',\"output\":\"'\"$WORKING\"'yes\"}'; done")
                    .json();
            assertThat(checked.at("/comparison/fixed").asInt()).isEqualTo(1_000);
            String run = checked.path("run").asString();
            assertThat(bench.read("evaluation_context", "run", run, "offset", 900)
                            .toString())
                    .contains("Some working")
                    .hasSizeLessThan(32_000);
            try (Jar.Running export = jar.start("run", "export", "--run", run);
                    Stream<String> lines = Files.lines(finished(export))) {
                assertThat(lines.filter(line -> line.length() > working.length() && line.endsWith("yes\"}"))
                                .count())
                        .isEqualTo(1_000);
                Files.delete(export.outFile());
            }
        }
    }

    private static Path finished(Jar.Running command) {
        assertThat(command.process().onExit().join().exitValue()).isZero();
        return command.outFile();
    }

    @Test
    void aHarnessIsPreparedOnceSeesOnlyInputsAndNamedSecretsAndGoesOnAfterAFailure() throws IOException {
        Path source = Files.createDirectory(home.resolve("harness"));
        Files.writeString(
                source.resolve("harness.toml"),
                "setup = 'echo yes > built && ln -s built link'\nrun = 'python3 app.py'\n");
        Files.writeString(source.resolve(".env"), "KEY=1");
        Files.writeString(source.resolve("app.py"), """
                import json, os, sys
                assert not os.path.exists(".env") and not [name for name in os.environ if "ROPEWALK" in name]
                for line in sys.stdin:
                    case = json.loads(line)
                    assert sorted(case) == ["id", "input"]
                    if case["id"] == "3" and "TOKEN" in os.environ:
                        sys.exit("cannot use " + os.environ["TOKEN"])
                    print(json.dumps({"case": case["id"], "output": open("link").read(), "tokens": 2 if "TOKEN" in os.environ else 1}))
                """);
        try (Jar.Served served = Jar.at(home)
                .with("ROPEWALK_HARNESS_TOKEN", "hush-hush")
                .with("ROPEWALK_HARNESS_OTHER", "x")
                .serve()) {
            Api owner = new Api(served.url(), "main", served.ownerKey());
            Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(4).replace("}", ",'holdout':true}"));
            Jar jar = Jar.at(home)
                    .against(served.url(), owner.member("dev", "developer").key());
            assertThat(jar.run("harness submit --source harness --name app --receipt a.json".split(" "))
                            .json()
                            .path("harness_version")
                            .asString())
                    .isEqualTo("v1");
            Object[] start = {
                "benchmark",
                "quiz",
                "version",
                "v1",
                "harness",
                "app",
                "harness_version",
                "v1",
                "profile_revision",
                bench.read("managed_profile").path("profile_revision")
            };
            owner.refused("runtime_not_ready", "run.start", start);
            JsonNode prepared = jar.run(
                            "harness prepare-runtime --harness app --harness-version v1 --receipt b.json".split(" "))
                    .json();
            assertThat(prepared.path("state").asString()).as("%s", prepared).isEqualTo("ready");
            String revision = owner.call("managed_profile.set", "secrets", List.of("ROPEWALK_HARNESS_TOKEN"))
                    .path("profile_revision")
                    .asString();
            owner.refused("profile_changed", "run.start", start);
            String[] command =
                    ("eval run --benchmark quiz --version v1 --harness app --harness-version v1 --receipt c.json --profile-revision "
                                    + revision)
                            .split(" ");
            String run = jar.run(command).json().path("run").asString();
            assertThat(jar.run(command).json().path("run").asString()).isEqualTo(run);
            assertThat(bench.await(run).path("error").asString()).contains("exited with 1", "cannot use [secret]");

            owner.call("managed_profile.set");
            owner.refused("run_failed", "run.complete", "run", run);
            owner.call("run.complete", "run", run, "retry", true);
            JsonNode finished = bench.await(run);
            assertThat(numbers(finished, "passed", "outputs")).containsExactly(4, 4);
            assertThat(finished.at("/usage/tokens").asInt())
                    .as("two outputs are from the first start")
                    .isEqualTo(6);
        }
    }
}
