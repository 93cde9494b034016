package dev.ropewalk.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ClaimsTest extends OnBothDatabases {
    private Api dev;
    private Api other;

    @BeforeEach
    void addMembers() {
        dev = owner.member("dev", "developer");
        other = owner.member("other", "developer");
    }

    @Test
    void sixtyFourCallersOnOneTaskGiveOneWinnerEveryTime() {
        for (int round = 0; round < 5; round++) {
            String task = Job.task(owner, "contested");
            boolean oneKey = round % 2 == 0;
            List<String> codes = AtOnce.run(
                    64,
                    i -> (oneKey || i % 2 == 0 ? dev : other)
                            .attempt("work.take", "task", task)
                            .code());

            assertThat(codes).containsOnlyOnce("ok").containsOnly("ok", "claim_conflict");
        }
    }

    @Test
    void sixteenCallersShareFiveTasksWithoutDoubling() {
        IntStream.range(0, 5).forEach(i -> Job.task(owner, "task " + i));

        List<Api.Reply> replies = AtOnce.run(16, _ -> dev.attempt("work.take"));

        assertThat(replies.stream()
                        .filter(Api.Reply::ok)
                        .map(reply -> reply.body().at("/task/id").asString()))
                .containsExactlyInAnyOrder("T-1", "T-2", "T-3", "T-4", "T-5");
        assertThat(replies)
                .filteredOn(reply -> reply.code().equals("no_eligible_work"))
                .hasSize(11);
    }

    @Test
    void afterASilentHolderExpiresTheNextSeesItsCheckpointAndItsLateWritesChangeNothing() {
        String task = Job.task(owner, "long job");
        Job first = Job.take(dev, task, "lease_seconds", 60);
        first.checkpoint("half way", "workspace", Map.of("branch", "b"));
        assertThat(other.refused("claim_conflict", "work.take", "task", task)
                        .at("/details/holder")
                        .asString())
                .isEqualTo("dev");

        hub.advance(Duration.ofSeconds(61));
        first.refused("lease_expired", "claim.renew");
        Job second = Job.take(other, task);

        assertThat(second.taken().at("/checkpoint/summary").asString()).isEqualTo("half way");
        assertThat(second.taken().at("/checkpoint/workspace/branch").asString()).isEqualTo("b");
        assertThat(second.taken().path("fence").asInt()).isEqualTo(2);
        second.start();
        JsonNode before = owner.call("events.list");
        first.refused(
                "stale_fence",
                "session.checkpoint",
                "context_hash",
                first.hash(),
                "summary",
                "late",
                "next_action",
                "x");
        first.refused("stale_fence", "delivery.submit_and_request_review", "summary", "late");
        first.refused("stale_fence", "claim.release");
        dev.refused("stale_fence", "claim.renew", "session_id", first.session(), "fence", 2);
        assertThat(owner.call("events.list")).isEqualTo(before);
    }

    @Test
    void nobodyElseWritesUnderMySession() {
        Job mine = Job.take(dev, Job.task(owner, "mine"));

        for (Api intruder : List.of(other, owner, owner.keyFor("dev", "work:write"))) {
            mine.by(intruder)
                    .refused(
                            "forbidden",
                            "session.checkpoint",
                            "context_hash",
                            mine.hash(),
                            "summary",
                            "s",
                            "next_action",
                            "n");
            mine.by(intruder).refused("forbidden", "claim.release");
            mine.by(intruder).refused("forbidden", "delivery.submit_and_request_review", "summary", "s");
            intruder.refused("forbidden", "session.resume", "session_id", mine.session(), "takeover", true);
        }
        assertThat(dev.call("claim.inspect", "task", "T-1")
                        .at("/claim/session_id")
                        .asString())
                .isEqualTo(mine.session());
    }

    @Test
    void anAcceptedTaskCannotBeTaken() {
        String task = Job.task(owner, "done");
        Job.take(dev, task).finish(owner);
        JsonNode before = owner.call("work.prepare", "task", task);

        other.refused("task_closed", "work.take", "task", task);
        other.refused("task_closed", "session.start", "task", task);

        assertThat(owner.call("work.prepare", "task", task)).isEqualTo(before);
    }

    @Test
    void theLongWayWorksStepByStep() {
        String task = Job.task(owner, "stepwise");
        JsonNode hash = dev.call("work.prepare", "task", task).path("context_hash");
        JsonNode session = dev.call("session.start", "task", task, "client_info", Map.of("name", "script"))
                .path("session_id");
        assertThat(dev.call("claim.inspect", "task", task).has("claim")).isFalse();
        JsonNode fence = dev.call("claim.acquire", "session_id", session).path("fence");
        Job job = new Job(dev, Api.object("session_id", session, "fence", fence, "context_hash", hash));

        JsonNode execution = job.call("execution.prepare", "context_hash", hash).path("execution_id");
        assertThat(job.call("execution.start", "execution_id", execution)
                        .path("execution_authorized")
                        .asBoolean())
                .isTrue();
        job.refused("execution_running", "execution.start", "execution_id", execution);
        job.refused("execution_running", "claim.release");
        job.refused("execution_running", "delivery.submit_and_request_review", "summary", "early");
        dev.refused("execution_running", "session.end", "session_id", session);
        job.call("execution.report", "execution_id", execution, "outcome", "failed");
        job.refused("execution_ended", "execution.start", "execution_id", execution);
        dev.call("session.end", "session_id", session);

        assertThat(dev.call("execution.inspect", "execution_id", execution)
                        .at("/execution/state")
                        .asString())
                .isEqualTo("failed");
        assertThat(dev.call("session.inspect", "session_id", session)
                        .at("/session/client_info/name")
                        .asString())
                .isEqualTo("script");
        assertThat(dev.call("work.next").path("resume")).isEmpty();
        assertThat(Job.eligible(other)).containsExactly(task);
    }

    @Test
    void anExecutionThatOutlivesItsLeaseHoldsTheTaskUntilItIsReconciled() {
        String task = Job.task(owner, "risky");
        Job job = Job.take(dev, task, "lease_seconds", 5);
        String execution = job.start();
        hub.advance(Duration.ofSeconds(6));

        JsonNode prepared = other.call("work.prepare", "task", task);
        assertThat(prepared.at("/recovery/execution_id").asString()).isEqualTo(execution);
        assertThat(prepared.at("/guidance/next").asString()).contains("execution.reconcile");
        assertThat(Job.eligible(other)).isEmpty();
        other.refused("execution_unknown", "work.take", "task", task);
        dev.refused("execution_unknown", "session.resume", "session_id", job.session());
        dev.refused("execution_unknown", "session.end", "session_id", job.session());
        Object[] finding = {"execution_id", execution, "outcome", "interrupted", "note", "nothing was pushed"};
        other.refused("forbidden", "execution.reconcile", finding);

        dev.call("execution.reconcile", finding);

        assertThat(dev.call("session.resume", "session_id", job.session())
                        .path("fence")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void aTakeoverKeepsTheRunningExecutionAndFencesOutTheOldTerminal() {
        Job old = Job.take(dev, Job.task(owner, "shared key"));
        String execution = old.start();
        assertThat(dev.call("work.next").at("/resume/0/live").asBoolean()).isTrue();

        dev.refused("session_live", "session.resume", "session_id", old.session());
        Job fresh = new Job(dev, dev.call("session.resume", "session_id", old.session(), "takeover", true));

        assertThat(fresh.taken().path("execution_id").asString()).isEqualTo(execution);
        old.refused("stale_fence", "execution.report", "execution_id", execution, "outcome", "succeeded");
        fresh.call("execution.report", "execution_id", execution, "outcome", "succeeded");
    }

    @Test
    void onlyARenewalExtendsALease() {
        Job job = Job.take(dev, Job.task(owner, "slow"), "lease_seconds", 60);

        assertThat(job.checkpoint("a").path("expires_at")).isEqualTo(job.taken().path("expires_at"));
        job.checkpoint("b", "renew_seconds", 600);
        hub.advance(Duration.ofSeconds(500));
        job.call("claim.renew", "lease_seconds", 200);
        hub.advance(Duration.ofSeconds(150));

        assertThat(Job.status(owner, "T-1")).isEqualTo("claimed");
        hub.advance(Duration.ofSeconds(51));
        assertThat(Job.status(owner, "T-1")).isEqualTo("open");
    }

    @Test
    void overlappingPathsAreNeverClaimedTogether() {
        Job.task(owner, "folder", "paths", List.of("./src/api/"));
        Job.task(owner, "inside", "paths", List.of("src\\api\\..\\api\\Users.java"));
        Job.task(owner, "above", "paths", List.of("src/**"));
        Job.task(owner, "beside", "paths", List.of("src/api2"));
        Job.task(owner, "everything", "paths", List.of("."));
        Job folder = Job.take(dev, "T-1");

        assertThat(Job.eligible(other)).containsExactly("T-4");
        assertThat(other.refused("scope_conflict", "work.take", "task", "T-2")
                        .at("/details/task")
                        .asString())
                .isEqualTo("T-1");
        Job beside = Job.take(other, "T-4");
        beside.refused(
                "scope_conflict", "execution.prepare", "context_hash", beside.hash(), "paths", List.of("src/api/x"));
        owner.refused("scope_conflict", "task.update", "task", "T-4", "expected_revision", 1, "paths", List.of("src"));
        folder.call("claim.release");

        assertThat(Job.eligible(other)).containsExactly("T-1", "T-2");
        owner.refused("invalid_request", "task.create", "title", "out", "paths", List.of("../etc"));
    }

    @Test
    void aChangedContractStopsAnExecutionButNotACheckpoint() {
        Job job = Job.take(dev, Job.task(owner, "moving"));
        job.checkpoint("own progress");
        owner.call("task.comment", "task", "T-1", "text", "a remark");
        owner.call("task.update", "task", "T-1", "expected_revision", 1, "priority", 0);
        assertThat(dev.call("work.prepare", "task", "T-1").path("context_hash").asString())
                .isEqualTo(job.hash());

        owner.call("task.update", "task", "T-1", "expected_revision", 2, "specs", Map.of("api", "v2"));

        assertThat(job.refused("context_changed", "execution.start", "context_hash", job.hash())
                        .at("/details/changed"))
                .hasToString("[\"specs\"]");
        assertThat(job.checkpoint("kept").path("context_changed").asBoolean()).isTrue();
        assertThat(dev.call("work.prepare", "task", "T-1")
                        .at("/checkpoint/summary")
                        .asString())
                .isEqualTo("kept");
        job.deliver();
        assertThat(owner.call("work.prepare", "task", "T-1")
                        .at("/review/context_changed")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void usageIsKeptOnlyWithItsSourceAndScope() {
        Job job = Job.take(dev, Job.task(owner, "counted"));

        assertThat(job.checkpoint("a", "usage", Map.of("tokens", 5))
                        .path("next")
                        .asString())
                .contains("source");
        assertThat(dev.call("work.observe", "task", "T-1").path("checkpoint").has("usage"))
                .isFalse();
        job.checkpoint("b", "usage", Map.of("tokens", 5, "source", "host", "scope", "session"));
        assertThat(dev.call("work.observe", "task", "T-1")
                        .at("/checkpoint/usage/tokens")
                        .asInt())
                .isEqualTo(5);
    }

    @Test
    void aQuestionHoldsTheTaskUntilAPlannerAnswersAndNoAgentAnswersItself() {
        Job job = Job.take(dev, Job.task(owner, "unclear"));
        JsonNode wait = job.call("wait.open", "question", "Which port?").path("wait_id");
        job.refused("wait_open", "delivery.submit_and_request_review", "summary", "guess");
        job.call("claim.release");
        other.refused("wait_open", "work.take", "task", "T-1");
        dev.refused("forbidden", "wait.resolve", "wait_id", wait, "answer", "any");

        owner.call("wait.resolve", "wait_id", wait, "answer", "8080");

        assertThat(Job.take(other, "T-1").taken().at("/comments/0/answer").asString())
                .isEqualTo("8080");
        owner.refused("wait_closed", "wait.resolve", "wait_id", wait, "answer", "again");
    }

    @Test
    void cancellingEndsTheClaimAndLeavesARunningExecutionUnknown() {
        Job job = Job.take(dev, Job.task(dev, "doomed"));
        String execution = job.start();
        dev.refused("forbidden", "task.cancel", "task", "T-1", "reason", "mine, but claimed");

        owner.call("task.cancel", "task", "T-1", "reason", "not needed");
        job.refused("task_closed", "claim.renew");
        owner.call("task.reopen", "task", "T-1");

        assertThat(other.refused("execution_unknown", "work.take", "task", "T-1")
                        .at("/details/execution_id")
                        .asString())
                .isEqualTo(execution);
    }

    @Test
    void aRemovedMembersClaimsAreReleasedAndAListShowsWhatClaimedPathsBlock() {
        Job.take(dev, Job.task(owner, "folder", "paths", List.of("src")));
        Job.task(owner, "file", "paths", List.of("src/a.js"));
        assertThat(owner.call("work.list").at("/tasks/1/blocked_by")).hasToString("[\"paths\"]");

        owner.call("member.remove", "member", "dev");

        assertThat(Job.eligible(other)).containsExactly("T-1", "T-2");
        assertThat(other.call("work.prepare", "task", "T-2")
                        .at("/guidance/next")
                        .asString())
                .contains("work.take, execution.start");
    }
}
