package dev.ropewalk.evals;

import static dev.ropewalk.evals.Bench.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.cli.ThroughTheJar;
import dev.ropewalk.testing.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CommandsTest extends ThroughTheJar {
    private static final Path EXAMPLE = Path.of("examples/durations").toAbsolutePath();

    @Test
    void theExampleGoesFromNothingToAVerdictAndARegressionFailsTheBuild() throws Exception {
        Jar jar = as(owner).with("ROPEWALK_BENCHMARK", "durations").with("ROPEWALK_BENCHMARK_VERSION", "v1");
        assertThat(jar.run("eval", "publish", "--spec", EXAMPLE + "/benchmark.yaml")
                        .json()
                        .path("cases")
                        .asInt())
                .isEqualTo(24);
        String naive = jar.run("eval", "check", "--exec", "python3 " + EXAMPLE + "/harness/naive.py")
                .json()
                .path("run")
                .asString();
        JsonNode careful = jar.run(
                        "eval",
                        "check",
                        "--exec",
                        "python3 " + EXAMPLE + "/harness/careful.py",
                        "--baseline",
                        naive,
                        "--trials",
                        "2",
                        "--fail-on-regression")
                .json();
        assertThat(careful.path("verdict").asString()).isEqualTo("better");
        assertThat(numbers(careful.path("comparison"), "fixed", "broken", "target_trials"))
                .containsExactly(10, 0, 2);

        assertThat(careful.toPrettyString().lines()).hasSizeLessThan(60);
        assertThat(jar.run(
                                "eval",
                                "check",
                                "--exec",
                                "python3 " + EXAMPLE + "/harness/naive.py",
                                "--baseline",
                                naive,
                                "--format",
                                "human")
                        .ok()
                        .out())
                .matches("run_\\w+ \\(candidate\\): 10 of 24 judged Cases pass \\(41.7%\\).\ninconclusive: [^\n]*\n");
        assertThat(jar.run("eval", "check", "--exec", "echo starting").err())
                .contains("The command's output, line 1", "standard error");
        assertThat(jar.run("run", "list", "--format", "human").ok().out().lines())
                .hasSize(5)
                .anyMatch(line -> line.matches("run_\\w+ +grp_\\w+ +2 +complete +20 +24 .*"));
        assertThat(jar.run("eval", "results", "--run", naive, "--limit", "500").err())
                .contains("--limit must be from 1 to 100");
        assertThat(jar.run("eval", "results", "--run", naive, "--case", "limit").err())
                .contains("no Case `limit`", "`ropewalk eval version-context --kind cases` lists");

        Jar.Result gate = jar.run(
                "run",
                "compare",
                "--run",
                careful.path("group").asString(),
                "--target",
                naive,
                "--fail-on-regression",
                "--cases",
                "--format",
                "human");
        assertThat(gate.exit()).isEqualTo(1);
        assertThat(gate.out()).contains("worse: -41.7 points", "1h30m");
        Path report = Files.writeString(
                home.resolve("junit.xml"),
                jar.run("run", "export", "--run", naive, "--format", "junit")
                        .ok()
                        .out());
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(report.toFile())
                        .getElementsByTagName("testcase")
                        .getLength())
                .isEqualTo(48);
        assertThat(jar.run("eval", "context", "--run", naive, "--case", "11", "--policy", "correct")
                        .json()
                        .at("/observations/0/output")
                        .asString())
                .isEqualTo("3600");
        assertThat(as(owner).run("eval", "version-context").exit()).isEqualTo(2);
    }

    @Test
    void aBaselineThatLacksCasesFailsTheGateUnlessThatIsAllowed() {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(20));
        String compare = "run compare --fail-on-regression --run " + bench.judged(2, _ -> "yes") + " --target "
                + bench.judged(20, n -> n <= 2 ? "yes" : "no");
        Jar.Result gate = as(owner).run(compare.split(" "));
        assertThat(gate.exit()).isEqualTo(1);
        assertThat(gate.err()).contains("partial_baseline", "18 Cases");
        as(owner).run((compare + " --allow-partial").split(" ")).ok();
    }

    @Test
    void aSubmissionRecordsTheTreeThatCommittingGivesAndItsReceiptRefusesOtherInputs() throws Exception {
        var _ = Bench.publish(owner, Bench.EQUALS, Bench.cases(2));
        Files.writeString(home.resolve("app"), "one");
        Files.writeString(home.resolve("cases.csv"), "input,expected,holdout\na,b,true\n");
        Files.writeString(
                home.resolve("b.yaml"),
                "key: b\ncases: cases.csv\npolicies: " + Bench.POLICY + "\nrubrics: " + Bench.EQUALS);
        shell("git init -q && git add app cases.csv && echo two > app");
        Jar jar = as(owner);
        assertThat(jar.run("eval", "publish", "--spec", "b.yaml").err()).contains("git tracks it");
        jar.run("eval", "prepare", "--benchmark", "quiz", "--version", "v1", "--out", "trial")
                .ok();
        assertThat(Files.readString(home.resolve("trial/manifest.json")))
                .contains("question 2")
                .doesNotContain("yes");
        Files.writeString(home.resolve("r.csv"), "case,output\n1,yes\n2,=1+1\n");
        String[] submit =
                "eval submit-results --manifest trial/manifest.json --results r.csv --name n --receipt receipt.json"
                        .split(" ");
        assertThat(Jar.at(home)
                        .run("eval validate-results --manifest trial/manifest.json --results r.csv".split(" "))
                        .json()
                        .path("outputs")
                        .asInt())
                .isEqualTo(2);
        JsonNode made = jar.run(submit).json();
        String run = made.path("run").asString();
        jar.run("eval", "complete", "--group", made.path("group").asString(), "--run", run)
                .ok();
        assertThat(jar.run("run", "wait", "--run", run).json().path("tree").asString())
                .isEqualTo(shell("git add -u && git write-tree"));
        assertThat(jar.run("run", "export", "--run", run, "--format", "csv")
                        .ok()
                        .out())
                .contains(",'=1+1\n");
        Files.writeString(home.resolve("r.csv"), "case,output\n1,yes\n2,yes\n");
        Jar.Result changed = jar.run(submit);
        assertThat(changed.exit()).isEqualTo(1);
        assertThat(changed.err()).contains("receipt_mismatch");
    }

    @Test
    void aSubmissionThatIsKilledAtAnyStepAndRepeatedMakesOneRun() throws Exception {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(3_000));
        as(owner)
                .run("eval", "prepare", "--benchmark", "quiz", "--version", "v1", "--out", "trial")
                .ok();
        Files.writeString(home.resolve("r.csv"), "case,output\n" + Bench.lines(3_000, n -> n + ",yes"));
        String[] submit =
                "eval submit-results --manifest trial --results r.csv --name n --receipt receipt.json".split(" ");
        // Before and after the hub hears each of the two requests: the upload, and the submission.
        for (int step = 0; step < 4; step++) {
            try (var stall = new Stall(hub.url(), step);
                    Jar.Running running = as(owner, stall.url()).start(submit)) {
                stall.awaitReached();
                running.kill();
            }
        }
        String run = as(owner).run(submit).json().path("run").asString();
        assertThat(bench.read("run_groups").findValuesAsString("run")).containsExactly(run);
        assertThat(bench.read("run_get", "run", run).path("outputs").asInt()).isEqualTo(3_000);
        assertThat(as(owner)
                        .run("run", "wait", "--run", run, "--timeout", "300ms")
                        .exit())
                .isEqualTo(4);
    }

    private String shell(String script) throws IOException {
        return new String(
                        new ProcessBuilder("sh", "-c", script)
                                .directory(home.toFile())
                                .start()
                                .getInputStream()
                                .readAllBytes(),
                        UTF_8)
                .strip();
    }
}
