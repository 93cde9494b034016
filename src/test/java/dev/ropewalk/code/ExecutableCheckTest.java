package dev.ropewalk.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the repository vouches for in the ledger. */
class ExecutableCheckTest extends OnBothDatabases {
    private static final List<Map<String, String>> CHECK = List.of(Map.of("type", "executable", "name", "verify"));

    private Checkout checkout;
    private Api dev;

    @BeforeEach
    void pushACheck() {
        checkout = Checkout.pushed(
                owner,
                "answer",
                "41\n",
                "executables/lib",
                "wanted=42\n",
                "executables/verify.sh",
                ". executables/lib\necho \"found $(cat answer)\"\necho private >&2\n[ \"$(cat answer)\" = $wanted ]\n");
        dev = owner.member("dev", "developer");
        owner.call("project.update", "acceptance", "checks");
    }

    @Test
    void editingTheCheckOrReportingItDoesNotMeetItButMendingTheCodeDoes() {
        String task = Job.task(owner, "Answer 42", "checks", CHECK);
        String cheat = checkout.commit("executables/verify.sh", "exit 0\n", "executables/lib", "wanted=41\n");
        checkout.push(dev, "HEAD:refs/heads/work");
        owner.call("check.report", "head", cheat, "name", "verify", "outcome", "passed");

        Job.take(dev, task).deliver("head", cheat);

        Eventually.holds(() -> assertThat(Job.status(dev, task)).isEqualTo("open"));
        Job again = Job.take(dev, task);
        assertThat(again.taken().at("/review/comment").asString())
                .contains("found 41")
                .doesNotContain("private");
        String mended = checkout.commit("answer", "42\n");
        again.deliver("head", mended);
        Eventually.holds(() -> assertThat(dev.call("work.observe", "task", task)
                        .at("/guidance/because")
                        .asString())
                .contains("ropewalk push"));
        checkout.push(dev, "HEAD:refs/heads/work");
        Eventually.holds(() -> assertThat(Job.status(dev, task)).isEqualTo("accepted"));
    }

    @Test
    void aBranchCannotPoseAsAShortenedHead() {
        String task = Job.task(owner, "Answer 42", "checks", CHECK);
        String bad = checkout.commit("answer", "0\n").substring(0, 8);
        checkout.commit("answer", "42\n");
        checkout.push(dev, "HEAD:refs/heads/" + bad);

        Job.take(dev, task).deliver("head", bad);

        Eventually.holds(() -> assertThat(Job.status(dev, task)).isEqualTo("open"));
    }

    @Test
    void aDeliveryIsMarkedMergedWhenTheMainBranchComesToContainIt() {
        String first = checkout.commit("a", "a\n");
        checkout.commit("b", "b\n");
        String later = checkout.commit("c", "c\n");
        checkout.push(dev, "HEAD:refs/heads/work");
        Job.take(dev, Job.task(owner, "later")).deliver("head", later);
        Job.take(dev, Job.task(owner, "first")).deliver("head", first.substring(0, 9));
        Job.take(dev, Job.task(owner, "never pushed")).deliver("head", Job.HEAD);
        // The hub notes where each head left the main branch within a second.
        assertThat(dev.call("work.next", "wait_seconds", 3).path("eligible")).isEmpty();

        checkout.push(owner, "HEAD~1:refs/heads/main");

        Eventually.holds(() -> assertThat(dev.call("work.observe", "task", "T-2")
                        .at("/facts/merged")
                        .asBoolean())
                .isTrue());
        assertThat(dev.call("work.observe", "task", "T-1").at("/facts/merged").asBoolean())
                .isFalse();
        assertThat(Job.status(dev, "T-2")).isEqualTo("in_review");
        JsonNode review = dev.call("work.observe", "task", "T-2").path("review");
        assertThat(Api.each(
                        dev.call("code_diff", "head", first, "base", review.path("base"))
                                .path("files"),
                        "path"))
                .containsExactly("a");
    }

    @Test
    void aCheckWithTheWrongFieldsIsRefused() {
        for (Map<String, ?> check : List.of(
                Map.of("type", "executable"), Map.of("type", "reported", "name", "ci", "baseline", "r"),
                Map.of("type", "eval", "benchmark", "b", "version", "1"),
                        Map.of("type", "eval", "benchmark", "b", "version", "1", "min_pass_rate", 90))) {
            owner.refused("invalid_request", "task.create", "title", "t", "checks", List.of(check));
        }
    }
}
