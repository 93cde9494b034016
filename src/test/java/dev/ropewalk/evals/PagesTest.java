package dev.ropewalk.evals;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.ropewalk.cli.ThroughTheJar;
import dev.ropewalk.testing.Browser;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PagesTest extends ThroughTheJar {
    private static final String POLICIES =
            "[{'id':'right','text':'The answer is right.'},{'id':'kind','text':'The tone is kind.','tags':['tone']}]";
    private static final String RUBRICS =
            "[{'id':'same','policy':'right','type':'equals'},{'id':'tone','policy':'kind','type':'human'}]";

    @Test
    void aReviewerJudgesAndComparesAndOnlyAMaintainerSeesWhatIsHeldOut() {
        Bench bench = Bench.publish(
                owner,
                POLICIES,
                RUBRICS,
                Bench.lines(
                        30,
                        n -> "{'id':'" + n + "','input':'Is <b>" + n + "</b> a number?',"
                                + (n == 1 ? "'tags':['tone']," : "")
                                + (n == 2 ? "'expected':'SECRET','holdout':true}" : "'expected':'yes'}")));
        String baseline = bench.start(30, n -> n > 14 ? "yes" : "no");
        String target = bench.start(30, n -> n == 15 ? "no" : "yes");
        var _ = owner.member("evals reviewer", "reviewer");
        var _ = owner.member("evals maintainer", "maintainer");
        String project = "/p/" + owner.project();
        try (Browser browser = Browser.signedIn(owner, "evals reviewer")) {
            Page page = browser.open(project + "/evals");
            browser.audit("evals-benchmarks");
            for (String run : List.of(baseline, target)) {
                browser.open(project + "/runs/" + run + "?result=pending");
                browser.sees("The tone is kind.");
                browser.button("Pass").click();
                page.locator("header .tag.good").waitFor();
            }
            browser.open(project + "/runs/" + target);
            assertThat(page.content()).contains("Is &lt;b&gt;3").doesNotContain("SECRET");
            assertThat(page.locator("main").innerText())
                    .contains("Expected yes, found no.")
                    .doesNotContain("`");
            browser.audit("evals-run");
            page.getByText("Overrule").click();
            browser.field("reason").fill("It is curt.");
            browser.button("Fail").click();
            browser.sees("It is curt.");
            assertThat(bench.observations(target, "case_rubric_pair", "1:tone")
                            .at("/0/rulings/1/replaced/result")
                            .asString())
                    .isEqualTo("pass");

            browser.open(project + "/evals/quiz/v1");
            browser.audit("evals-version");
            browser.field("run").selectOption(baseline);
            browser.field("target").selectOption(target);
            browser.button("Compare").click();
            browser.sees("The target is better");
            assertThat(page.locator(".change").count()).isEqualTo(13);
            browser.audit("evals-comparison");
            assertThat(browser.open(project + "/evals/quiz/v1/cases").content())
                    .contains("Held out")
                    .doesNotContain("SECRET");
            browser.audit("evals-cases");
        }
        try (Browser browser = Browser.signedIn(owner, "evals maintainer")) {
            assertThat(browser.open(project + "/runs/" + target + "?case=2").content())
                    .contains("SECRET");
        }
    }

    @Test
    void theComposerChoosesNoRunAndForgetsItsChoicesWithTheVersion() {
        String run = Bench.publish(owner, Bench.EQUALS, Bench.cases(2)).judged(2, _ -> "yes");
        var _ = Bench.publish(owner, Bench.EQUALS, Bench.cases(3));
        var _ = owner.member("evals reader", "reader");
        try (Browser browser = Browser.signedIn(owner, "evals reader")) {
            Page page = browser.open("/p/" + owner.project() + "/external-agents");
            browser.field("version").selectOption("quiz@v1");
            browser.sees("There is no reference Run");
            browser.field("criteria").first().check();
            browser.field("run").selectOption(run);
            browser.sees("--baseline " + run);
            browser.sees("The other criteria must not get worse");
            browser.audit("evals-composer");
            browser.field("version").selectOption("quiz@v2");
            browser.sees("version `v2`");
            assertThat(page.locator("#task").innerText()).contains("The whole Benchmark.", "There is no reference Run");
        }
    }

    @Test
    void anAdminSetsTheJudgeAndTheLimitsOfHarnesses() {
        try (Browser browser = Browser.signedIn(owner, "owner")) {
            Page page = browser.open("/p/" + owner.project() + "/evals");
            page.getByText("Judge and harnesses").click();
            browser.field("url").fill(hub.url() + "/v1");
            browser.field("model").fill("judge-1");
            browser.field("key_env").fill("ROPEWALK_JUDGE_UNSET");
            browser.field("input_price").fill("0.15");
            browser.button("Save judge").click();
            browser.sees("has no key in");
            assertThat(owner.call("judge.get").at("/judge/input_price").asDouble())
                    .isEqualTo(0.15);

            browser.field("name1").fill("large");
            browser.field("memory_mb1").fill("4096");
            browser.field("secrets").fill("PATH");
            browser.button("Save limits").click();
            browser.sees("ROPEWALK_HARNESS_");
            browser.field("secrets").fill("ROPEWALK_HARNESS_KEY");
            browser.button("Save limits").click();
            browser.field("name2").waitFor();
            JsonNode profile = owner.call("managed_profile.get");
            assertThat(Bench.numbers(profile.at("/compute_profiles/large"), "memory_mb", "seconds"))
                    .containsExactly(4_096, 600);
            assertThat(profile.at("/secrets/0").asString()).isEqualTo("ROPEWALK_HARNESS_KEY");
            assertThat(profile.path("network").asBoolean()).isFalse();
            browser.audit("evals-settings");
        }
    }
}
