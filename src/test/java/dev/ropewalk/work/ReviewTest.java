package dev.ropewalk.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReviewTest extends OnBothDatabases {
    private static final List<Map<String, String>> CI = List.of(Map.of("type", "reported", "name", "ci"));

    private Api dev;
    private Api reviewer;
    private String task;

    @BeforeEach
    void addMembersAndATask() {
        dev = owner.member("dev", "reviewer");
        reviewer = owner.member("reviewer", "reviewer");
        task = Job.task(owner, "feature");
    }

    @Test
    void onlyAMemberWhoHadNoSessionApproves() {
        Api earlier = owner.member("earlier", "reviewer");
        Job.take(earlier, task).call("claim.release");
        JsonNode delivery = Job.take(dev, task).deliver("head", Job.HEAD);

        for (Api involved : List.of(dev, owner.keyFor("dev", "work:read", "work:review"), earlier)) {
            assertThat(involved.call("work.next").path("reviews")).isEmpty();
            involved.refused("not_independent", "review.decide", Job.approval(delivery, Job.HEAD));
        }
        assertThat(reviewer.call("work.next").at("/reviews/0/review_id")).isEqualTo(delivery.path("review_id"));
        reviewer.refused("head_changed", "review.decide", Job.approval(delivery, Job.OTHER_HEAD));
        reviewer.refused("invalid_request", "review.decide", Job.approval(delivery, null));

        assertThat(reviewer.call("review.decide", Job.approval(delivery, Job.HEAD.substring(0, 7)))
                        .at("/task/status")
                        .asString())
                .isEqualTo("accepted");
        assertThat(dev.call("work.observe", "task", task).path("facts"))
                .isEqualTo(Api.object("implemented", true, "verified", false, "merged", false, "accepted", true));
    }

    @Test
    void aReturnedDeliveryIsOfferedToItsAuthorFirstWithTheComment() {
        JsonNode delivery = Job.take(dev, task).deliver();
        String urgent = Job.task(owner, "urgent", "priority", 0);
        String later = Job.task(owner, "later", "priority", 3);

        reviewer.call(
                "review.decide",
                "review_id",
                delivery.path("review_id"),
                "decision",
                "return",
                "comment",
                "needs a test");

        assertThat(Job.eligible(dev)).containsExactly(task, urgent, later);
        assertThat(Job.eligible(reviewer)).containsExactly(urgent, later, task);
        hub.advance(Duration.ofMinutes(11));
        assertThat(Job.eligible(reviewer)).containsExactly(urgent, task, later);
        JsonNode again = dev.call("work.take");
        assertThat(again.at("/review/comment").asString()).isEqualTo("needs a test");
        assertThat(again.at("/guidance/when").asString()).isEqualTo("returned");
        reviewer.refused("review_closed", "review.decide", Job.approval(delivery, null));
    }

    @Test
    void aChangedHeadEvidenceOrContractVoidsAnApproval() {
        owner.call("project.update", "auto_finalize", false);
        JsonNode delivery =
                Job.take(dev, task).deliver("head", Job.HEAD, "pull_request", "https://example.com/o/r/pull/7");
        JsonNode id = delivery.path("delivery_id");
        List<Runnable> changes = List.of(
                () -> dev.call(
                        "delivery.update",
                        "delivery_id",
                        id,
                        "evidence",
                        List.of(Map.of("kind", "test", "summary", "ok"))),
                () -> owner.call("task.update", "task", task, "expected_revision", 1, "acceptance", List.of("more")),
                () -> owner.call("delivery.sync", "pull_request", 7, "head", Job.OTHER_HEAD));
        for (Runnable change : changes) {
            assertThat(reviewer.call("review.decide", Job.approval(delivery, Job.HEAD))
                            .path("missing"))
                    .isEmpty();
            change.run();
            assertThat(owner.call("delivery.finalize", "delivery_id", id)
                            .at("/task/status")
                            .asString())
                    .isEqualTo("in_review");
        }

        JsonNode review = reviewer.call("work.prepare", "task", task).path("review");
        assertThat(review.path("evidence")).isEmpty();
        assertThat(review.path("outdated_evidence")).hasSize(1);
        reviewer.refused("forbidden", "delivery.update", "delivery_id", id, "head", Job.HEAD);
        reviewer.call("review.decide", Job.approval(delivery, Job.OTHER_HEAD));
        assertThat(owner.call("delivery.finalize", "delivery_id", id)
                        .at("/task/status")
                        .asString())
                .isEqualTo("accepted");
    }

    @Test
    void aFailedCheckReturnsTheDeliveryAndAPassedOneCountsOnlyForItsHead() {
        owner.call("project.update", "checks", CI);
        JsonNode first = Job.take(dev, task).deliver("head", Job.HEAD);
        dev.refused("forbidden", "check.report", "head", Job.HEAD, "name", "ci", "outcome", "passed");

        owner.call("check.report", "head", Job.HEAD, "name", "ci", "outcome", "failure", "summary", "2 tests fail");

        reviewer.refused("checks_failed", "review.decide", Job.approval(first, Job.HEAD));
        Job again = Job.take(dev, task);
        assertThat(again.taken().at("/review/comment").asString()).contains("2 tests fail");
        JsonNode second = again.deliver("head", Job.OTHER_HEAD);
        owner.call("check.report", "head", Job.HEAD, "name", "ci", "outcome", "passed");
        assertThat(reviewer.call("review.decide", Job.approval(second, Job.OTHER_HEAD))
                        .path("missing"))
                .hasToString("[\"check ci\"]");
        owner.call("check.report", "head", Job.OTHER_HEAD, "name", "CI", "outcome", "passed");
        assertThat(Job.status(owner, task)).isEqualTo("accepted");
    }

    @Test
    void leavingOutTheHeadDoesNotGetRoundTheChecks() {
        owner.call("project.update", "checks", CI, "acceptance", "checks");
        JsonNode delivery = Job.take(dev, task).deliver();

        assertThat(delivery.at("/task/status").asString()).isEqualTo("in_review");
        reviewer.refused("not_independent", "review.decide", Job.approval(delivery, null));
        assertThat(reviewer.call("work.next").path("reviews")).isEmpty();
    }

    @Test
    void acceptanceByChecksNeedsAtLeastOne() {
        owner.call("project.update", "acceptance", "checks");
        owner.call("check.report", "head", Job.HEAD, "name", "ci", "outcome", "passed");

        JsonNode delivery = Job.take(dev, task).deliver("head", Job.HEAD);
        assertThat(delivery.path("next").asString()).contains("Nothing can accept");
        owner.call("project.update", "checks", CI);

        assertThat(Job.status(owner, task)).isEqualTo("accepted");
    }

    @Test
    void underThePolicyPersonAnAgentsApprovalNeitherCountsNorSurvives() {
        owner.call("project.update", "auto_finalize", false);
        JsonNode delivery = Job.take(dev, task).deliver("head", Job.HEAD);
        reviewer.call("review.decide", Job.approval(delivery, Job.HEAD));

        owner.call("project.update", "acceptance", "person", "auto_finalize", true);

        assertThat(Job.status(owner, task)).isEqualTo("in_review");
        reviewer.refused("not_independent", "review.decide", Job.approval(delivery, Job.HEAD));
    }

    @Test
    void whereNobodyCouldApproveTheReplyNamesTheWaysOut() {
        Api alone = hub.newProject();
        JsonNode delivery = Job.take(alone, Job.task(alone, "solo")).deliver();

        assertThat(delivery.path("next").asString()).contains("Inspector", "member.add");
        alone.refused("not_independent", "review.decide", Job.approval(delivery, null));
    }

    @Test
    void aVerifiedDeliveryUnblocksItsDependentsUntilItIsReturned() {
        owner.call("project.update", "checks", CI, "unblock_on", "verified");
        String next = Job.task(owner, "next", "depends_on", List.of(task));
        JsonNode delivery = Job.take(dev, task).deliver("head", Job.HEAD);
        assertThat(Job.eligible(dev)).isEmpty();

        owner.call("check.report", "head", Job.HEAD, "name", "ci", "outcome", "passed");
        Job dependent = Job.take(dev, next);
        assertThat(dependent.taken().at("/dependencies/0/head").asString()).isEqualTo(Job.HEAD);
        reviewer.call("review.decide", "review_id", delivery.path("review_id"), "head", Job.HEAD, "decision", "return");

        dependent.refused("dependency_open", "delivery.submit_and_request_review", "summary", "built on sand");
    }

    @Test
    void underUnblockOnMergedAcceptanceIsNotEnough() {
        String next = Job.task(owner, "next", "depends_on", List.of(task));
        reviewer.call(
                "review.decide",
                Job.approval(Job.take(dev, task).deliver("head", Job.HEAD, "pull_request", 7), Job.HEAD));
        assertThat(Job.eligible(dev)).containsExactly(next);

        owner.call("project.update", "unblock_on", "merged");
        assertThat(Job.eligible(dev)).isEmpty();
        owner.call("delivery.sync", "pull_request", "#7", "head", Job.HEAD, "merge_commit", Job.OTHER_HEAD);

        assertThat(Job.eligible(dev)).containsExactly(next);
    }

    @Test
    void aReviewCanBeAskedOfOneMemberAndADeliveryWithdrawn() {
        JsonNode id = Job.take(dev, task).deliver().path("delivery_id");
        dev.refused("not_independent", "review.open", "delivery_id", id, "reviewer", "dev");

        dev.call("review.open", "delivery_id", id, "reviewer", "owner");
        assertThat(reviewer.call("work.next").path("reviews")).isEmpty();
        assertThat(owner.call("work.next").path("reviews")).hasSize(1);

        assertThat(dev.call("delivery.withdraw", "delivery_id", id)
                        .at("/task/status")
                        .asString())
                .isEqualTo("open");
        assertThat(owner.call("work.next").path("reviews")).isEmpty();
    }

    @Test
    void anExecutionsEvidenceReachesTheReviewer() {
        Job job = Job.take(dev, task);
        job.call(
                "execution.report",
                "execution_id",
                job.start(),
                "outcome",
                "succeeded",
                "evidence",
                List.of(Map.of("kind", "test", "summary", "41 pass", "head", Job.HEAD)));
        assertThat(dev.call("work.observe", "task", task).at("/guidance/next").asString())
                .contains("delivery.submit");
        job.deliver("head", Job.HEAD);

        JsonNode prepared = reviewer.call("work.prepare", "task", task);

        assertThat(prepared.at("/review/evidence/0/summary").asString()).isEqualTo("41 pass");
        assertThat(prepared.at("/guidance/next").asString()).contains("review.decide");
    }
}
