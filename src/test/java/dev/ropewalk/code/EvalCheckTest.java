package dev.ropewalk.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.evals.Bench;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import dev.ropewalk.testing.Person;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a benchmark vouches for in the ledger. */
class EvalCheckTest extends OnBothDatabases {
    private static final int CASES = 40;

    private Checkout checkout;
    private Bench bench;
    private Api dev;
    private String baseline;

    @BeforeEach
    void publishABaseline() {
        checkout = Checkout.pushed(owner, "app", "first\n");
        bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(CASES));
        baseline = run(owner, 30);
        dev = owner.member("dev", "developer");
    }

    @Test
    void aRegressionIsReturnedAndALuckyRunDoesNotHideIt() {
        String task = taskWith("baseline", baseline);
        String head = change("worse\n");
        run(dev, 10);
        run(dev, 31);

        Job.take(dev, task).deliver("head", head);

        Eventually.holds(() -> assertThat(Job.status(dev, task)).isEqualTo("open"));
        Job again = Job.take(dev, task);
        assertThat(again.taken().at("/review/comment").asString()).contains("in 2 Runs", "worse than the baseline");
        String mended = change("better\n");
        JsonNode delivery = again.deliver("head", mended);
        Eventually.holds(() -> assertThat(dev.call("work.observe", "task", task)
                        .at("/guidance/because")
                        .asString())
                .contains("ropewalk eval check"));
        owner.call("review.decide", Job.approval(delivery, mended));
        assertThat(Job.status(dev, task)).isEqualTo("in_review");

        run(dev, 34);

        Eventually.holds(() -> assertThat(Job.status(dev, task)).isEqualTo("accepted"));
        JsonNode check = dev.call("work.observe", "task", task).at("/review/checks/0");
        assertThat(check.path("self_reported").asBoolean()).isTrue();
        assertThat(Person.signedIn(owner, "owner")
                        .get(check.path("url").asString())
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void withNobodyToApproveOnlyACheckersRunsCount() {
        owner.call("project.update", "acceptance", "checks");
        String task = taskWith("min_pass_rate", 0.8);
        String head = change("claimed to be perfect\n");
        run(dev, CASES);

        Job.take(dev, task).deliver("head", head);

        Eventually.holds(() -> assertThat(dev.call("work.observe", "task", task)
                        .at("/review/checks/0/summary")
                        .asString(""))
                .contains("checks:report"));
        run(owner, 32);
        Eventually.holds(() -> assertThat(Job.status(dev, task)).isEqualTo("accepted"));
        assertThat(dev.call("work.observe", "task", task)
                        .at("/review/checks/0/summary")
                        .asString())
                .startsWith("80.0% pass in 1 Run");
    }

    @Test
    void aCheckThatNoHeadCouldMeetOrThatAnythingWouldIsRefusedAtOnce() {
        ObjectNode check =
                Api.object("type", "eval", "benchmark", "quizz", "version", bench.version(), "baseline", baseline);
        owner.refused("not_found", "task.create", "title", "t", "checks", List.of(check));

        check.put("benchmark", "quiz").put("baseline", bench.judged(5, _ -> "yes"));
        owner.refused("invalid_request", "project.update", "checks", List.of(check));
    }

    @Test
    void aGainWithinChanceIsNotBetter() {
        String task = taskWith("baseline", baseline, "require", "better");
        String head = change("a little better\n");
        run(dev, 32);

        Job.take(dev, task).deliver("head", head);

        Eventually.holds(() -> assertThat(Job.status(dev, task)).isEqualTo("open"));
    }

    private String taskWith(Object... fields) {
        return Job.task(
                owner,
                "Improve it",
                "checks",
                List.of(Api.object(fields)
                        .put("type", "eval")
                        .put("benchmark", "quiz")
                        .put("version", bench.version())));
    }

    private String change(String text) {
        String head = checkout.commit("app", text);
        checkout.push(dev, "HEAD:refs/heads/work");
        return head;
    }

    private String run(Api by, int passes) {
        return bench.as(by)
                .judged(
                        CASES,
                        n -> n <= passes ? "yes" : "no",
                        "tree",
                        checkout.git("rev-parse", "HEAD^{tree}").strip());
    }
}
