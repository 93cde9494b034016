package dev.ropewalk.teams;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the hub tells a runner, which the test plays over REST. */
class DispatchTest extends OnBothDatabases {
    private final List<String> holding = new ArrayList<>();
    private String runner = "first";
    private long polls;

    @Test
    void aPollThatAStalledNodePassesOnLateNeitherEndsAnAttemptNorStartsItsTaskAgain() {
        Job.task(owner, "Once");
        Crew.draft(owner);
        launch();
        Object[] stalled = pollNumbered(++polls, List.of());
        JsonNode attempt = only("work");

        owner.refused("unavailable", "runner.poll", stalled);

        assertThat(poll()).isEmpty();
        job(attempt).call("claim.renew");
    }

    @Test
    void anIdleTeamStartsNothingAndLaunchWarnsOfAChainThatNeedsAPerson() {
        Job.task(
                owner,
                "Second",
                "depends_on",
                List.of(Job.task(owner, "First", "labels", List.of("other"))),
                "labels",
                List.of("api"));
        Crew.draft(owner, Crew.member("dev", "developer", "api"));
        JsonNode launched = launch();
        assertThat(launched.path("starts_on")).isEmpty();
        assertThat(launched.path("warnings").toString()).contains("unblock_on");
        assertThat(poll()).isEmpty();
    }

    @Test
    void tasksGoToMembersByLabelUnderTheParentAndWithinTheLimit() {
        String parent = Job.task(owner, "Parent");
        Job.task(owner, "Outside");
        Job.task(owner, "Styled", "parent", parent, "labels", List.of("css"));
        Job.task(owner, "Plain", "parent", parent);
        Job.task(owner, "Later", "parent", parent);
        Crew.draft(
                owner,
                Crew.member("lead", "lead"),
                Crew.member("dev", "developer"),
                Crew.member("designer", "developer", "css"));
        assertThat(Api.each(
                        launch("parent", parent, "limits", Map.of("atOnce", 2)).path("starts_on"), "id"))
                .containsExactly("T-3", "T-4", "T-5");
        assertThat(poll())
                .extracting(job -> job.path("task").asString() + " "
                        + job.at("/agent/name").asString())
                .containsExactly("T-3 designer", "T-4 dev");
        assertThat(poll()).isEmpty();
    }

    @Test
    void aLabelledTeamFindsItsTasksInOrderWhetherItsLabelIsRareOrCommon() {
        owner.call(
                "task.create_many",
                "tasks",
                IntStream.rangeClosed(1, 300)
                        .mapToObj(n -> Map.of(
                                "title",
                                "Task",
                                "priority",
                                n == 250 ? 0 : 2,
                                "labels",
                                List.of(n % 2 == 0 ? "even" : "odd", n % 125 == 0 ? "rare" : "plain")))
                        .toList());
        Crew.draft(owner, Crew.member("dev", "developer", "rare"));
        assertThat(Api.each(launch().path("starts_on"), "id")).containsExactly("T-250", "T-125");
        long revision = owner.call("team.stop", "teamName", "night")
                .at("/team/revision")
                .asLong();

        owner.call(
                "team_update",
                "expectedContext",
                Crew.context(owner),
                "teamName",
                "night",
                "expectedRevision",
                revision,
                "members",
                List.of(Crew.member("dev", "developer", "even", "rare")));
        launch();

        assertThat(poll()).extracting(job -> job.path("task").asString()).containsExactly("T-250", "T-2", "T-4", "T-6");
    }

    @Test
    void anAttemptsKeyChangesOnlyItsOwnTaskAndOnlyALeadsCreatesTasks() {
        Job.task(owner, "Mine");
        Job.task(owner, "Not mine");
        Crew.draft(owner);
        launch("goal", "Tidy up", "limits", Map.of("atOnce", 1));
        JsonNode plan = only("plan");
        key(plan).refused("forbidden", "work.take", "task", "T-1");
        key(plan).call("task.create_many", "tasks", List.of(Map.of("title", "Planned")));
        assertThat(end(plan, "failed")).isEqualTo("done");

        Api agent = key(only("work"));
        agent.call("task.comment", "task", "T-1", "text", "Mine");
        agent.call("work.prepare", "task", "T-2");
        agent.refused("forbidden", "task.comment", "task", "T-2", "text", "Theirs");
        agent.refused("forbidden", "work.take");
        agent.refused("forbidden", "task.cancel", "task", "T-2", "reason", "Less work");
        agent.refused("forbidden", "task.create", "title", "More");
        agent.refused("forbidden", "task.create_many", "tasks", List.of(Map.of("title", "More")));
        agent.refused("forbidden", "team.stop", "teamName", "night");
        assertThat(Job.status(owner, "T-2")).isEqualTo("open");
    }

    @Test
    void anAnswerAndACommentThatCameMeanwhileAreInTheNextPromptOnce() {
        Job.task(owner, "Choose");
        Crew.draft(owner);
        launch("limits", Map.of("perTask", 1));
        JsonNode first = only("work");
        JsonNode wait = job(first).call("wait.open", "question", "Which colour?");
        assertThat(end(first, "done")).isEqualTo("waiting");
        assertThat(poll()).isEmpty();
        owner.call("task.comment", "task", "T-1", "text", "Mind the gap");
        owner.call("wait.resolve", "wait_id", wait.path("wait_id"), "answer", "Ochre");
        assertThat(only("work").at("/agent/prompt").asString())
                .containsOnlyOnce("Mind the gap")
                .containsOnlyOnce("Ochre");
    }

    @Test
    void twoMembersWhoKeepHandingATaskToEachOtherStopAtItsLimit() {
        Job.task(owner, "Disputed");
        Crew.draft(owner, Crew.member("dev", "developer"), Crew.member("critic", "reviewer"));
        launch();
        for (int round = 1; round <= 3; round++) {
            String head = String.valueOf(round).repeat(40);
            JsonNode work = only("work");
            JsonNode delivery = job(work).deliver("head", head);
            assertThat(end(work, "failed")).isEqualTo("delivered");
            end(only("check"), "done", "finding", Map.of("verified", true, "merged", false));
            JsonNode review = only("review");
            key(review).refused("not_independent", "review.decide", Job.approval(delivery, head));
            key(review)
                    .call("review.decide", "review_id", delivery.path("review_id"), "head", head, "decision", "return");
            assertThat(end(review, "done")).isEqualTo("returned");
        }
        assertThat(poll()).isEmpty();
        assertThat(owner.call("team.attention").path("stuck").toString()).contains("T-1", "3 attempts");
        owner.call("team.resume", "teamName", "night", "task", "T-1");
        assertThat(only("work").path("heads").toString()).contains("3333");
    }

    @Test
    void timeAndAttemptsStopAHostThatReportsNoCostAndSpendStopsOneThatDoes() {
        Job.task(owner, "Endless");
        Crew.draft(owner);
        launch("limits", Map.of("minutes", 1, "total", 1, "spendUsd", 2));
        JsonNode slow = only("work");
        hub.advance(Duration.ofSeconds(61));
        assertThat(orders().path("stop").toString())
                .contains(slow.path("attempt_id").asString());
        assertThat(end(slow, "stopped")).isEqualTo("timed_out");
        assertThat(poll()).isEmpty();
        assertThat(owner.call("team.attention").toString()).contains("all 1 of its attempts");

        owner.call("team.stop", "teamName", "night");
        launch("limits", Map.of("spendUsd", 2));
        end(only("work"), "failed", "usage", Map.of("cost_usd", 2.5));
        assertThat(poll()).isEmpty();
        assertThat(owner.call("team.attention").toString()).contains("$2.50");
        owner.call("team.resume", "teamName", "night");
        only("work");
    }

    @Test
    void aQuotaErrorRestsItsRuntimeAndUsesUpNoAttempt() {
        Job.task(owner, "Costly");
        Crew.draft(owner);
        launch("limits", Map.of("perTask", 1, "total", 1));
        for (int minutes : List.of(1, 2)) {
            assertThat(end(only("work"), "quota")).isEqualTo("quota");
            hub.advance(Duration.ofMinutes(minutes).minusSeconds(20));
            assertThat(poll()).isEmpty();
            hub.advance(Duration.ofSeconds(21));
        }
        only("work");
    }

    @Test
    void whenTheRunnerNeverComesBackTheAttemptEndsWithItsLeaseAndAPersonIsTold() {
        Job.task(owner, "Orphaned");
        Crew.draft(owner);
        launch();
        JsonNode lost = only("work");
        key(lost)
                .call(
                        "execution.start",
                        job(lost)
                                .held(
                                        "context_hash",
                                        owner.call("work.prepare", "task", "T-1")
                                                .path("context_hash")));
        hub.advance(Duration.ofSeconds(100));
        assertThat(poll()).isEmpty();
        hub.advance(Duration.ofSeconds(100));
        assertThat(Job.status(owner, "T-1")).as("the poll renewed its lease").isEqualTo("claimed");
        hub.advance(Duration.ofSeconds(21));
        Eventually.holds(
                () -> assertThat(owner.call("team.attention").toString()).contains("T-1", "runner is gone"));
        key(lost).refused("unauthorized", "work.next");
        assertThat(owner.call("work.attention").path("unknown")).hasSize(1);

        holding.clear();
        only("work");
        assertThat(owner.call("team.attention").path("stuck")).isEmpty();
    }

    @Test
    void aTaskStaysWithTheRunnerThatHasItsWorktreeForAsLongAsThatRunnerAnswers() {
        Job.task(owner, "Half done");
        Crew.draft(owner);
        launch();
        end(only("work"), "failed");
        runner = "second";
        assertThat(poll()).isEmpty();
        hub.advance(Duration.ofSeconds(51));
        only("work");
    }

    @Test
    void aLeadThatPlansNothingPausesItsTeamWhateverItsExitCode() {
        Job.task(owner, "Already there");
        Crew.draft(owner);
        launch("goal", "Do better", "limits", Map.of("perTask", 1));
        assertThat(end(only("plan"), "done")).isEqualTo("failed");
        assertThat(poll()).isEmpty();
        assertThat(owner.call("team.attention").toString()).contains("made no task");
    }

    @Test
    void aOneShotRunHasOnlyTheTeamToolsAndSaysWhatItChanged() {
        owner.refused("no_runner", "team.ask", "request", "A night team", "runtime", "scripted");
        assertThat(poll()).isEmpty();
        JsonNode id = owner.call("team.ask", "request", "A night team", "runtime", "scripted")
                .path("attempt_id");
        JsonNode run = only("manage");
        assertThat(run.at("/agent/prompt").asString())
                .contains(
                        "A night team",
                        Crew.context(owner).path("appInstanceId").asString());
        key(run).refused("forbidden", "work.next");
        Crew.draft(key(run));
        key(run).refused("forbidden", "team.launch", "teamName", "night");
        end(run, "done");
        assertThat(owner.call("attempt.get", "attempt_id", id)
                        .at("/attempt/note")
                        .asString())
                .isEqualTo("The team night was created.");
    }

    private JsonNode launch(Object... arguments) {
        return owner.call(
                "team.launch",
                Stream.concat(Stream.of("teamName", "night"), Stream.of(arguments))
                        .toArray());
    }

    private JsonNode orders() {
        return owner.call("runner.poll", pollNumbered(++polls, holding));
    }

    private Object[] pollNumbered(long number, List<String> held) {
        return new Object[] {
            "number",
            number,
            "runner_id",
            owner.project() + runner,
            "name",
            "test",
            "runtimes",
            List.of("scripted"),
            "verifies",
            true,
            "max_parallel",
            9,
            "holding",
            held,
            "finished",
            List.of(),
            "stopping",
            List.of(),
            "wait_seconds",
            0
        };
    }

    private List<JsonNode> poll() {
        List<JsonNode> started = orders().path("start").valueStream().toList();
        started.forEach(job -> holding.add(job.path("attempt_id").asString()));
        return started;
    }

    @CanIgnoreReturnValue
    private JsonNode only(String kind) {
        List<JsonNode> started = poll();
        assertThat(started).extracting(job -> job.path("kind").asString()).containsExactly(kind);
        return started.getFirst();
    }

    @CanIgnoreReturnValue
    private String end(JsonNode job, String outcome, Object... more) {
        holding.remove(job.path("attempt_id").asString());
        Object[] arguments = Stream.concat(
                        Stream.of("attempt_id", job.path("attempt_id"), "outcome", outcome), Stream.of(more))
                .toArray();
        return owner.call("attempt.end", arguments).path("outcome").asString();
    }

    private Api key(JsonNode job) {
        return owner.as(job.at("/agent/key").asString());
    }

    private Job job(JsonNode job) {
        return new Job(key(job), job.path("agent"));
    }
}
