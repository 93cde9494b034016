package dev.ropewalk.evals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ropewalk.cli.ThroughTheJar;
import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Credential;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.client.evals.BenchmarkFile;
import dev.ropewalk.client.evals.HarnessFolder;
import dev.ropewalk.client.evals.Manifest;
import dev.ropewalk.client.evals.ResultsFile;
import dev.ropewalk.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The readers behind {@code eval publish} and {@code eval submit-results}, against a real hub. */
class FilesTest extends ThroughTheJar {
    private static final String CLEAN = """
            {"id":"007","input":"a, \\"b\\"\\nc","expected":"1","tags":["x","y"]}
            {"id":"8","input":"é","expected":"2","holdout":true}
            """;

    private String rubrics = Bench.EQUALS;

    @Test
    void casesAsPeopleSaveThemGiveTheCleanFilesVersion() throws IOException {
        assertThat(publish("clean.jsonl", CLEAN)).isEqualTo("v1");
        assertThat(publish(
                        "bom.jsonl",
                        "\uFEFF" + CLEAN.replace("\n{", "\r\n\r\n{").replace("\"8\"", "8.0")))
                .isEqualTo("v1");
        assertThat(publish("list.json", "\uFEFF[" + CLEAN.replace("\n{", ",\n{") + "]"))
                .isEqualTo("v1");
        assertThat(
                        publish(
                                "excel.CSV",
                                "\uFEFFID,Input,Expected,Tags,Holdout,Rollout,\r\n007,\"a, \"\"b\"\"\r\nc\",1,\"x, y\",FALSE,,\r\n,,,,,,\r\n8,é,2,,TRUE,,\r\n"))
                .isEqualTo("v1");
        assertThat(
                        publish(
                                "european.csv",
                                "Our cases;;;;\n\n Id ;INPUT;expected;tags;Held out\n007;\"a, \"\"b\"\"\nc\";1;\"['x', 'y']\";\n8;é;2;;x\n"))
                .isEqualTo("v1");
    }

    @Test
    void aCaseFileThatCannotBeReadIsRefusedWithItsLineAndWithoutItsValues() {
        Map.of(
                        "id,input,expected\n1,\"a\nb\",x\n1,c,SECRET\n",
                        "line 4 repeats the id `1` of line 2",
                        "id,input,expected\n1,a,x,SECRET\n",
                        "row 2 has more cells",
                        "id,input,expected,holdout\n1,a,SECRET,perhaps\n",
                        "line 2 has a `holdout`",
                        "id,input,expected,Holdouts\n1,a,SECRET,yes\n",
                        "`holdouts` that looks like `holdout`",
                        "{\"input\":\"a\",\"expected\":\"SECRET\",\"is_held_out_case\":true}",
                        "looks like `holdout`",
                        "id,input,expected\n1,a,3\nTotal,,3\n",
                        "line 3 is a table's total",
                        "id,question,expected\n1,a,SECRET\n",
                        "no column named input",
                        "id,input,expected\n1,a,x\n,b,SECRET\n",
                        "line 3 has no id",
                        "{\"input\":\"a\",\"expected\":\"x\"}\n{\"input\":\"b\",\"expected\":SECRET}",
                        "line 2 is not JSON")
                .forEach((text, cause) -> assertThatThrownBy(
                                () -> publish(text.startsWith("{") ? "c.jsonl" : "c.csv", text))
                        .hasMessageContaining(cause)
                        .hasMessageNotContaining("SECRET"));
    }

    @Test
    void anExpectedNumberThatWouldBeMisreadIsRefused() throws IOException {
        rubrics = Bench.EQUALS.replace("equals", "number");
        for (String number : List.of(
                "(3)", "3-", "1.250,5", "1.250.000", "12 000", "12\u00a0000,5", "3/4", "#DIV/0!", "12.000", "1,250")) {
            assertThatThrownBy(() -> publish("c.csv", "input;expected\nq;" + number))
                    .as(number)
                    .hasMessageContaining("expected number");
        }
        assertThat(publish("c.csv", "input;expected\nq;1250,5\nq;0,125\nq;$1,250.50\nq;-3"))
                .isEqualTo("v1");
    }

    @Test
    void whatYamlTakesForANumberKeepsItsDigits() throws IOException {
        rubrics =
                "[{id: 1, policy: right, type: equals, value: 2.50}, {id: 2, policy: right, type: not_contains, value: [3.10, 7]}]";
        Bench bench = new Bench(owner, publish("c.csv", "input\nq\nq"));
        String run = bench.judged(2, n -> n == 1 ? "2.50" : "3.14");
        assertThat(Api.each(bench.observations(run), "result")).containsExactly("pass", "pass", "fail", "pass");
    }

    @Test
    void anAccentMatchesHoweverItWasSaved() throws IOException {
        rubrics = "[{id: 1, policy: right, type: equals}, {id: 2, policy: right, type: not_contains}]";
        Bench bench = new Bench(owner, publish("c.csv", "input,expected\nq,Cafe\u0301\nq,Café"));
        String run = bench.judged(2, n -> n == 1 ? "Café" : "Cafe\u0301");
        assertThat(Api.each(bench.observations(run), "result")).containsExactly("pass", "fail", "pass", "fail");
    }

    @Test
    void aHarnessFileThatWouldFailLaterIsRefusedWithItsCause() {
        Map.of(
                        "run = 'python3\u00a0app.py'", "`run` holds a no-break space",
                        "run = ''", "`run` is no command",
                        "run = 'a'\nRun = 'b'", "`Run` is no setting",
                        "run = 'a'\nsetup 'b'", "near line 2")
                .forEach((text, cause) -> assertThatThrownBy(() -> {
                            var _ = write("harness.toml", text);
                            var _ = HarnessFolder.read(home, List::of);
                        })
                        .hasMessageContaining(cause));
    }

    @Test
    void resultsAreMatchedByValueOnlyWhereOneCaseCanBeMeant() throws IOException {
        var manifest = new Manifest("p", "b", "v1", "h", List.of("007", "8", "01", "001"));
        String clean =
                new ResultsFile(write("a.jsonl", """
                {"case":"007","output":"a","cost":0.5}
                {"case":8,"output":"b"}
                """), manifest).validate(true).hash();
        assertThat(new ResultsFile(write("b.csv", "\uFEFFCase;Output;Cost\r\n7;a;0,5\r\n;;\r\n8.0;b;\r\n"), manifest)
                        .validate(true)
                        .hash())
                .isEqualTo(clean);
        var twoWays = new ResultsFile(write("d.csv", "case;output;latency_ms\n8;b;1.200\n"), manifest);
        assertThatThrownBy(() -> twoWays.validate(true))
                .hasMessageContaining("line 2 has a `latency_ms` that may be a fraction or thousands");
        var wrong = new ResultsFile(write("c.csv", "case,output\n1,a\n8,b\n8,c\n007,d\n01,e\n"), manifest);
        assertThatThrownBy(() -> wrong.validate(false))
                .hasMessageContaining("line 2: unknown Case `1`; line 4: repeated Case `8`; missing Case `001`");
    }

    private String publish(String name, String text) throws IOException {
        var _ = write(name, text);
        Path spec = write(
                "benchmark.yaml",
                "\uFEFFkey: quiz\ncases: " + name + "\npolicies: " + Bench.POLICY + "\nrubrics: " + rubrics);
        var target = new Target(
                ApiBase.parse(hub.url() + "/v1"), new Credential.Key(owner.key(), "test"), owner.project(), null);
        return new BenchmarkFile(spec)
                .publish(new HubClient(target, Duration.ofSeconds(30)), _ -> false)
                .path("version")
                .asString();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(home.resolve(name), text);
    }
}
