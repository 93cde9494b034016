package dev.ropewalk.evals;

import static dev.ropewalk.evals.Bench.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RunsTest extends OnBothDatabases {
    @Test
    void unchangedContentGivesTheSameVersionAndAnyChangeANewOne() {
        assertThat(Bench.publish(owner, Bench.EQUALS, Bench.cases(1_200)).version())
                .isEqualTo("v1");
        assertThat(Bench.publish(owner, Bench.EQUALS, Bench.cases(1_200)).version())
                .isEqualTo("v1");
        assertThat(Bench.publish(owner, Bench.EQUALS, Bench.cases(1_200).replaceFirst("yes", "no"))
                        .version())
                .isEqualTo("v2");
        assertThat(owner.call("project_get").path("benchmark_versions").toString())
                .isEqualTo("[\"quiz v2\",\"quiz v1\"]");
    }

    @Test
    void eachRuleJudgesAsItsDefinitionSays() {
        String[][] table = {
            {"'type':'number'", "29", "It costs $29.00.", "pass"},
            {"'type':'number'", "3000", "3,000", "pass"},
            {"'type':'number'", "29", "$29.01", "fail"},
            {"'type':'number'", "10", "A: -10", "fail"},
            {"'type':'number'", "5", "3.5", "fail"},
            {"'type':'number'", "5", "pages 3-5", "pass"},
            {"'type':'number'", "-5", "-$5", "pass"},
            {"'type':'number'", "'3,5'", "3.5", "pass"},
            {"'type':'number'", "0.1", "1e-1", "pass"},
            {"'type':'number'", "1", "none", "fail"},
            {"'type':'number','tolerance':0.1", "0.2", "0.3", "pass"},
            {
                "'type':'number','extract':'A: *(.*)$','expected_extract':'#### *(.*)$'",
                "'1 and\\n#### 7'",
                "A: 3\r\nA: 7\r\nor 9",
                "pass"
            },
            {"'type':'number','extract':'A: *(.*)$'", "7", "7", "fail"},
            {"'type':'equals','extract':'(.*)$'", "'b'", "a\nb", "pass"},
            {"'type':'equals'", "'Yes'", " Yes\n", "pass"},
            {"'type':'equals'", "'Yes'", "yes", "fail"},
            {"'type':'equals'", "{'a':1,'b':[2]}", "{\"b\":[2.0],\"a\":1}", "pass"},
            {"'type':'contains'", "['a','b']", "only a", "fail"},
            {"'type':'not_contains','value':'sorry'", "'x'", "so sorry", "fail"},
            {"'type':'regex','value':'^(a+)+$'", "'x'", "a".repeat(5_000) + "!", "fail"},
            {"'type':'max_length','value':2", "'x'", "\uD83D\uDE00\0", "pass"},
            {"'type':'json_schema','value':{'type':'object','required':['a']}", "'x'", "{\"a\":1}", "pass"},
            {
                "'type':'json_schema','value':{'$schema':'http://json-schema.org/draft-07/schema#','required':['a']}",
                "'x'",
                "{}",
                "fail"
            },
            {"'type':'json_schema','value':{'type':'object'}", "'x'", "{} and more", "fail"},
        };
        Bench bench = Bench.publish(
                owner,
                list(table.length, n -> "{'id':'p" + n + "','text':'t','tags':['t" + n + "']}"),
                list(table.length, n -> "{'id':'r" + n + "','policy':'p" + n + "'," + table[n - 1][0] + "}"),
                Bench.lines(
                        table.length,
                        n -> "{'id':'" + n + "','input':'q','tags':['t" + n + "'],'expected':" + table[n - 1][1]
                                + "}"));
        JsonNode observations = bench.observations(bench.judged(table.length, n -> table[n - 1][2]), "limit", 100);
        assertThat(Api.each(observations, "result"))
                .containsExactlyElementsOf(Stream.of(table).map(row -> row[3]).toList());
    }

    @Test
    void whatCouldNotBeJudgedIsRefusedAtPublishing() {
        Map.of(
                        "'type':'number'", "holds no number",
                        "'type':'regex','value':'(?=a)'", "RE2",
                        "'type':'equals','expected_extract':'#(.)'", "finds nothing",
                        "'type':'json_schema','value':{'$ref':'classpath:simplelogger.properties'}",
                                "outside reference")
                .forEach((rubric, cause) -> assertThat(owner.refused(
                                        "invalid_request",
                                        "benchmark.publish",
                                        Bench.spec(
                                                owner,
                                                Bench.POLICY,
                                                "[{'id':'r','policy':'right'," + rubric + "}]",
                                                Bench.cases(2)))
                                .path("message")
                                .asString())
                        .contains(cause));
        assertThat(owner.call("benchmarks.list").path("versions")).isEmpty();
    }

    @Test
    void draftsAreNotJudgedAndAnUncoveredCaseNeitherPassesNorFails() {
        Bench bench = Bench.publish(
                owner,
                "[{'id':'right','text':'t','tags':['a']},{'id':'later','text':'t','status':'draft'}]",
                "[{'id':'same','policy':'right','type':'equals'},{'id':'never','policy':'later','type':'equals','value':'x'}]",
                "{'id':'1','input':'q','expected':'yes','tags':['a']}\n{'id':'2','input':'q','tags':['b']}");
        assertThat(bench.read("version_context")
                        .at("/coverage/tags/b/uncovered")
                        .asInt())
                .isEqualTo(1);
        assertThat(numbers(bench.await(bench.judged(2, _ -> "yes")), "cases", "passed", "failed", "judged"))
                .containsExactly(2, 1, 0, 1);
    }

    @Test
    void pagesAndFiltersGiveEachObservationOnce() {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(1_100));
        String run = bench.judged(1_100, n -> n % 4 == 0 ? "no" : "yes");
        List<String> failed = new ArrayList<>();
        for (JsonNode offset = Json.tree(0); !offset.isMissingNode(); ) {
            JsonNode page = bench.read(
                    "evaluation_context",
                    "run",
                    run,
                    "result",
                    "fail",
                    "policy",
                    "right",
                    "limit",
                    100,
                    "offset",
                    offset);
            failed.addAll(Api.each(page.path("observations"), "case"));
            assertThat(Api.each(page.path("observations"), "output")).containsOnly("no");
            offset = page.path("next_offset");
        }
        assertThat(failed).hasSize(275).doesNotHaveDuplicates().startsWith("4").endsWith("1100");
        assertThat(Api.each(bench.observations(run, "case_rubric_pair", "600:same"), "result"))
                .containsExactly("fail");
        assertThat(bench.observations(run)).hasSize(20);
    }

    @Test
    void anOffsetCountsObservationsAcrossRubricsSheetsAndHeldOutCases() {
        Bench bench = Bench.publish(
                owner,
                "[{'id':'right','text':'t'},{'id':'some','text':'t','tags':['a']}]",
                "[{'id':'same','policy':'right','type':'equals'},{'id':'short','policy':'some','type':'max_length','value':2},"
                        + "{'id':'has','policy':'right','type':'contains'}]",
                Bench.lines(
                        1_100,
                        n -> "{'id':'" + n + "','input':'q','expected':'yes','holdout':" + (n % 7 == 0) + ",'tags':['"
                                + (n % 5 == 0 ? "a" : "b") + "']}"));
        String run = bench.judged(1_090, n -> n % 4 == 0 ? "no" : "yes");
        JsonNode all = owner.call("run.export", "run", run).path("observations");
        for (String[] filter :
                new String[][] {{"run", run}, {"result", "fail"}, {"policy", "some"}, {"case", "1025"}}) {
            List<String> expected = all.valueStream()
                    .filter(each -> each.path(filter[0]).asString(run).equals(filter[1]))
                    .map(RunsTest::pair)
                    .toList();
            for (int offset : List.of(0, 1, expected.size() / 2, expected.size() - 2, expected.size())) {
                assertThat(bench.observations(run, filter[0], filter[1], "offset", offset, "limit", 7)
                                .valueStream()
                                .map(RunsTest::pair))
                        .as("%s from %d", filter[0], offset)
                        .containsExactlyElementsOf(
                                expected.stream().skip(offset).limit(7).toList());
            }
        }
    }

    private static String pair(JsonNode observation) {
        return observation.path("case").asString() + ":"
                + observation.path("rubric").asString();
    }

    @Test
    void aMissingOutputIsNoFailureAndMakesAComparisonIncomplete() {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(20));
        owner.refused("partial_results", "results.submit", bench.submission(19, _ -> "yes"));
        String baseline = bench.judged(20, _ -> "no");
        String partial = bench.judged(19, _ -> "yes");
        assertThat(numbers(bench.await(partial), "passed", "failed", "missing", "judged"))
                .containsExactly(19, 0, 1, 19);
        assertThat(bench.compare(baseline, partial).path("verdict").asString()).isEqualTo("incomplete");
        assertThat(bench.compare(partial, baseline).path("verdict").asString()).isEqualTo("worse");
        assertThat(bench.read("run_groups").path("groups")).hasSize(2);
    }

    @Test
    void groupsAreComparedByTheirMeansAndOnlyWithinAVersion() {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(20));
        String before = bench.await(bench.judged(20, _ -> "no")).path("group").asString();
        String after = bench.await(bench.judged(20, _ -> "yes")).path("group").asString();
        var _ = bench.judged(20, _ -> "no", "group", before);
        var _ = bench.judged(20, n -> n > 10 ? "yes" : "no", "group", after);
        JsonNode compared = bench.compare(before, after, "cases", "fixed");
        assertThat(compared.path("difference").asDouble()).isEqualTo(0.75);
        assertThat(compared.at("/policies/right/verdict").asString()).isEqualTo("better");
        assertThat(compared.at("/cases/0/target").toString())
                .isEqualTo("{\"passes\":1,\"trials\":2,\"output\":\"yes\"}");
        owner.refused(
                "group_mismatch",
                "results.submit",
                bench.submission(20, _ -> "yes", "group", after, "tree", "a".repeat(40)));
        String other = Bench.publish(owner, Bench.EQUALS, Bench.cases(21)).judged(21, _ -> "yes");
        owner.refused("invalid_request", "run_compare", bench.pinned("run", before, "target", other));
        owner.refused("invalid_request", "run_compare", bench.pinned("run", before, "target", before));
        hub.newProject().refused("not_found", "run.wait", "run", other);
    }

    @Test
    void submissionsThatRaceWithOneReceiptMakeOneRun() {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(1_500));
        List<String> runs = IntStream.range(0, 4)
                .parallel()
                .mapToObj(_ -> owner.call("results.submit", bench.submission(1_500, _ -> "yes", "receipt", "r"))
                        .path("run")
                        .asString())
                .distinct()
                .toList();
        assertThat(runs).hasSize(1);
        assertThat(bench.read("run_groups").findValues("run")).hasSize(1);
    }

    @Test
    void aHeldOutCaseShowsItsInputAndCountsOnlyInTheTotalsOfWholeRuns() {
        Bench bench = Bench.publish(
                owner,
                Bench.EQUALS,
                Bench.lines(
                        20,
                        n -> n <= 10
                                ? "{'id':'" + n + "','input':'q','expected':'yes'}"
                                : "{'id':'" + n
                                        + "','input':'q','expected':'SECRET','tags':['SECRET'],'holdout':true}"));
        String baseline = bench.judged(20, _ -> "no");
        String target = bench.judged(20, n -> n <= 10 ? "yes" : "SECRET");
        String probe = bench.judged(11, n -> n <= 10 ? "yes" : "SECRET");
        List<JsonNode> reads = List.of(
                bench.read("evaluation_context", "run", baseline, "limit", 100),
                        bench.read("evaluation_results", "run", target, "case", "11"),
                bench.read("evaluation_context", "run", target, "case_rubric_pair", "11:same"),
                        bench.compare(baseline, target, "cases", "changed"),
                owner.call("run.export", "run", baseline), owner.call("run.export", "run", target));
        assertThat(reads).allSatisfy(read -> assertThat(read.findValues("case")).allMatch(id -> id.asInt() <= 10));
        assertThat(List.of(
                                reads,
                                bench.read("version_context", "kind", "cases"),
                                bench.read("version_context"),
                                owner.call("version.manifest", "benchmark", "quiz", "version", "v1"))
                        .toString())
                .doesNotContain("SECRET");
        assertThat(numbers(bench.await(target), "passed")).containsExactly(20);
        assertThat(bench.await(target).at("/held_out/runs_scored").asInt()).isEqualTo(2);
        assertThat(numbers(bench.await(probe), "passed", "judged")).containsExactly(10, 10);
        assertThat(bench.await(probe).path("held_out").has("score")).isFalse();
        assertThat(numbers(bench.compare(baseline, probe), "paired", "fixed")).containsExactly(10, 10);
        assertThat(numbers(bench.compare(probe, baseline), "paired", "broken")).containsExactly(10, 10);
    }

    @Test
    void aTaskHasTheBriefAndTheChosenCriteriaAndNeverPicksARun() {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(2));
        String run = bench.judged(2, _ -> "yes");
        owner.call("project.update", "brief", "Answers must be short.");
        assertThat(owner.call(
                                "eval.task",
                                "benchmark",
                                "quiz",
                                "version",
                                "v1",
                                "criteria",
                                List.of("policy:right"),
                                "direction",
                                "prompt_only")
                        .path("task")
                        .asString())
                .contains("Answers must be short.", "The answer is right.", "Prompts only", "no reference Run")
                .doesNotContain(run, owner.key());
        assertThat(owner.call("eval.task", "benchmark", "quiz", "version", "v1", "run", run)
                        .path("task")
                        .asString())
                .contains("--baseline " + run);
        owner.refused("not_found", "eval.task", "benchmark", "quiz", "version", "v1", "criteria", List.of("other"));
    }

    @Test
    void theToolsetIsEightSmallReadsThatInheritNoScope() {
        Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(2));
        String run = bench.judged(2, _ -> "yes");
        Mcp mcp = Mcp.of(owner).with("toolsets=evals");
        assertThat(Api.each(mcp.tools(), "name"))
                .containsExactlyInAnyOrder(
                        "version_context",
                        "evaluation_instructions",
                        "evaluation_context",
                        "evaluation_results",
                        "run_get",
                        "run_compare",
                        "run_groups",
                        "managed_profile");
        assertThat(mcp.request("tools/list").toString()).hasSizeLessThan(6_000);
        assertThat(mcp.tools()).allSatisfy(tool -> {
            assertThat(tool.at("/annotations/readOnlyHint").asBoolean()).isTrue();
            assertThat(tool.at("/inputSchema/required").toString())
                    .contains("organization", "project", "benchmark", "version");
        });
        assertThat(new Mcp(owner, "/mcp")
                        .call("run_get", bench.pinned("run", run))
                        .path("structuredContent"))
                .isEqualTo(bench.await(run));
        assertThat(mcp.text("evaluation_instructions", bench.pinned("run", run)))
                .contains("--baseline " + run);
        assertThat(mcp.text(
                        "run_get",
                        "organization",
                        "other",
                        "project",
                        owner.project(),
                        "benchmark",
                        "quiz",
                        "version",
                        "v1",
                        "run",
                        run))
                .contains("not_found");
    }

    private static String list(int count, IntFunction<String> item) {
        return "[" + Bench.lines(count, item).replace('\n', ',') + "]";
    }
}
