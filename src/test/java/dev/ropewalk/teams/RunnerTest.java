package dev.ropewalk.teams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Io;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.TestHub;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The jar's runner, with real processes and real git. */
class RunnerTest {
    private final TestHub hub = TestHub.shared(Db.SQLITE);
    private final Api owner = hub.newProject();
    private final Crew crew = new Crew(owner);

    @Test
    void theWorkedExampleEndsWithThreeChaptersOnOneBranch() {
        for (String file : List.of("agent.sh", "verify.sh", "runner.toml")) {
            Io.unchecked(() -> Files.copy(Path.of("examples/team", file), crew.repo.resolve(file)));
        }
        crew.git("add", ".");
        crew.git("commit", "-qm", "Start the book");
        owner.call("project.update", "unblock_on", "verified");
        Jar cli = crew.jar().in(crew.repo);
        cli.run("team", "create", "night", "lead:scripted", "writer:scripted", "writer:scripted")
                .ok();
        assertThat(cli.run("team", "launch", "night", "--goal", "Write the book", "--integrate", "night")
                        .ok()
                        .err())
                .contains("No runner offers scripted");
        try (Jar.Running runner = cli.start("runner")) {
            runner.await("check on T-3 .*: done");
            assertThat(crew.git("ls-tree", "-r", "--name-only", "night", "chapters")
                            .lines())
                    .hasSize(3);
            assertThat(crew.git("show", "night:chapters/T-3.md")).isEqualTo("# The chapter on laying");
            assertThat(crew.git("worktree", "list").lines()).hasSize(1);
            assertThat(cli.run("team", "show", "night").ok().out())
                    .contains("night is running", "writer-2", "delivered");
            assertThat(cli.run("team", "logs", "night", "T-3").ok().out()).contains("review_url");
            assertThat(cli.run("runner").err()).contains("Another runner");
        }
        assertThat(cli.run("team", "stop", "night").ok().out()).contains("stopped");
        cli.run("team", "trash", "night").ok();
        assertThat(cli.run("team", "list").ok().out()).contains("trashed");
        assertThat(cli.run("team", "delete", "night").ok().out()).contains("deleted");
    }

    @Test
    void workThatWasDeliveredWithoutBeingCommittedGoesBackAndTheTeamsListSaysSo() {
        Job.task(owner, "Forgetful");
        crew.script("T-1", """
                echo work >work.txt
                if [ $starts = 1 ]; then
                    held delivery.submit_and_request_review "\\"summary\\": \\"done\\", \\"head\\": \\"$(git rev-parse HEAD)\\""
                else deliver; fi""");
        Crew.draft(owner);
        owner.call("team.launch", "teamName", "night");
        try (Jar.Running _ = crew.runner()) {
            Eventually.holds(() -> assertThat(crew.ended("check").toString())
                    .as("%s", crew.ended("work"))
                    .contains("Pushed."));
        }

        assertThat(crew.read("T-1.prompt")).contains("they are not committed");
        assertThat(crew.git(
                        "show",
                        owner.call("work.observe", "task", "T-1")
                                        .at("/review/head")
                                        .asString() + ":work.txt"))
                .isEqualTo("work");
        assertThat(crew.jar().run("team", "show", "night").ok().out())
                .containsPattern("check +returned +T-1 +The delivered head has none");
    }

    @Test
    void anAgentHasOnlyItsOwnKeyAndCannotSeeTheHubsDataOrTheProfiles() {
        Crew.write(crew.home.resolve(".config/ropewalk/secrets/default.json"), "a-saved-login");
        Job.task(owner, "Look around");
        crew.script(
                "any",
                "env >$desk/env; env; cat " + hub.data()
                        + "/owner.key $HOME/.config/ropewalk/secrets/* /proc/*/environ /proc/*/cmdline >$desk/seen; deliver");
        launch();
        Jar jar = crew.jar()
                .with("ROPEWALK_DATABASE_URL", "postgresql://hub-only")
                .with("COPY", owner.key())
                .with("MODEL_API_KEY", "the-providers-secret");
        try (var _ = crew.runner(jar)) {
            crew.awaitOutcomes("delivered");
        }
        String key = crew.read("T-1.key");
        assertThat(crew.read("env"))
                .contains(key, "the-providers-secret", "ROPEWALK_TASK=T-1")
                .doesNotContain(owner.key(), "hub-only");
        assertThat(crew.read("seen")).contains("ROPEWALK_TASK=T-1").doesNotContain(owner.key(), "a-saved-login");
        assertThat(crew.transcript(crew.ended("work").getFirst()))
                .contains("ROPEWALK_API_KEY=[redacted]")
                .doesNotContain(key, "the-providers-secret");
        owner.as(key).refused("unauthorized", "work.next");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void killingTheRunnerLeavesNoProcessAndItsNextStartGoesOnFromTheUnsavedWork(boolean confined) {
        Job.task(owner, "Work slowly");
        crew.script(
                "any",
                "if [ $starts = 1 ]; then begin; echo half >unsaved; touch $(git rev-parse --git-dir)/index.lock; ("
                        + (confined ? "setsid " : "") + "sleep 300 &); echo yes >$desk/busy; sleep 300; fi; deliver");
        launch();
        try (var _ = crew.runner("confine = " + confined)) {
            Eventually.holds(() -> assertThat(crew.read("busy")).isNotEmpty());
            assertThat(crew.processes()).hasSizeGreaterThan(2);
        }
        Eventually.holds(() -> assertThat(crew.processes()).isEmpty());
        try (var _ = crew.runner("confine = " + confined)) {
            crew.awaitOutcomes("interrupted", "delivered");
        }
        assertThat(crew.git("show", "ropewalk/T-1:unsaved")).isEqualTo("half");
    }

    @Test
    void anAttemptEndsThoughItsAgentHangsOrItsChildHoldsThePipeAndOnlyTheLedgerSaysWhetherItSucceeded() {
        List.of("Hang", "Leave a child", "Say nothing", "Claim success", "Run out of quota")
                .forEach(title -> Job.task(owner, title));
        crew.script("T-1", "deliver; while :; do echo still here; sleep 0.2; done");
        crew.script("T-2", "deliver; sleep 300 & exit 1");
        crew.script("T-3", "sleep 300");
        crew.script("T-4", "echo All done");
        crew.script("T-5", "exit 75");
        launch("limits", Map.of("perTask", 1, "atOnce", 5));
        try (var _ = crew.runner("grace_seconds = 1", "stall_seconds = 4", "max_parallel = 5")) {
            crew.awaitOutcomes("delivered", "delivered", "stalled", "failed", "quota");
            Eventually.holds(() -> assertThat(crew.processes()).isEmpty());
        }
    }

    @Test
    void aBuiltInHostThatPrintsItsResultAndHangsIsEndedAndItsUsageAndQuotaErrorAreRead() {
        Job.task(owner, "Costly");
        crew.script("any", """
                echo "$@" >$desk/arguments
                echo '{"type":"result","is_error":true,"result":"API Error: 429","total_cost_usd":0.25,"usage":{"output_tokens":7}}'
                sleep 300""");
        Crew.draft(owner, Map.of("name", "dev", "role", "developer", "runtime", "claude-code", "model", "small"));
        owner.call("team.launch", "teamName", "night");
        try (var _ = crew.runner("grace_seconds = 0", "[runtimes.claude-code]", "command = ['./agent']")) {
            crew.awaitOutcomes("quota");
            assertThat(crew.processes()).isEmpty();
        }
        assertThat(crew.read("arguments")).contains("--model=small").doesNotContain(crew.read("T-1.key"));
        assertThat(owner.call("team.progress", "teamName", "night")
                        .path("launch")
                        .toString())
                .contains("\"spent_usd\":0.25", "\"tokens\":7", "\"attempts\":0");
    }

    @Test
    void stopAndCtrlCEndTheAgentAndTrashAndDeleteKeepItsUnsavedWork() {
        Job.task(owner, "Work slowly");
        crew.script("any", "echo $starts >>unsaved; echo $PWD >$desk/where$starts; sleep 300");
        launch();
        try (Jar.Running runner = crew.runner()) {
            Eventually.holds(() -> assertThat(crew.read("where1")).isNotEmpty());
            owner.call("team.stop", "teamName", "night");
            owner.as(crew.read("T-1.key")).refused("unauthorized", "work.next");
            crew.awaitOutcomes("stopped");
            owner.call("team.launch", "teamName", "night");
            Eventually.holds(() -> assertThat(crew.read("where2")).isNotEmpty());
            runner.stop();
        }
        crew.awaitOutcomes("interrupted");
        assertThat(Job.status(owner, "T-1")).isEqualTo("open");
        assertThat(crew.processes()).isEmpty();
        JsonNode revision = owner.call("team.stop", "teamName", "night").at("/team/revision");
        owner.call(
                "team_trash",
                "expectedContext",
                Crew.context(owner),
                "teamName",
                "night",
                "expectedRevision",
                revision);
        owner.call("team.delete", "teamName", "night");
        assertThat(Path.of(crew.read("where1"), "unsaved")).hasContent("1\n2");
    }

    @Test
    void whenSetupFailsItsOutputIsShownAndNoAgentStarts() {
        Job.task(owner, "Needs its packages");
        launch("limits", Map.of("perTask", 1));
        try (var _ = crew.runner("setup = 'echo no such package; [ -f $HOME/mended ] && touch packages'")) {
            crew.awaitOutcomes("setup_failed");
            assertThat(owner.call("team.attention").at("/stuck/0/attempt/note").asString())
                    .contains("no such package");
            assertThat(crew.starts("T-1")).isZero();
            Crew.write(crew.home.resolve("mended"), "");
            owner.call("team.resume", "teamName", "night", "task", "T-1");
            crew.awaitOutcomes("setup_failed", "delivered");
        }
        assertThat(crew.git("ls-tree", "--name-only", "ropewalk/T-1")).contains("packages");
    }

    @Test
    void deliveriesThatPassAloneAndFailTogetherSendTheSecondBackEvenAfterItsAcceptance() {
        Api reviewer = owner.member("reviewer", "reviewer");
        List.of("One", "Other").forEach(title -> Job.task(owner, title));
        crew.script("any", "if [ $starts = 1 ]; then echo $me >$me.txt; deliver; fi");
        launch("integrate", "night", "limits", Map.of("perTask", 2));
        try (Jar.Running runner = crew.runner("verify = '! ls T-1.txt T-2.txt'")) {
            Eventually.holds(() -> assertThat(crew.ended("check")).hasSize(2));
            assertThat(crew.git("branch", "--list", "night"))
                    .as("nothing is merged before it unblocks")
                    .isEmpty();
            for (String task : List.of("T-1", "T-2")) {
                JsonNode review = owner.call("work.observe", "task", task).path("review");
                reviewer.call(
                        "review.decide",
                        Job.approval(review, review.path("head").asString()));
                String merging = task.equals("T-1") ? "done" : "returned";
                runner.await("(?s)check on " + task + " \\S+: done.*check on " + task + " \\S+: " + merging);
            }
            Eventually.holds(
                    () -> assertThat(crew.read("T-2.prompt")).contains("Merged with night, it fails `verify`"));
        }
        assertThat(crew.git("ls-tree", "--name-only", "night"))
                .contains("T-1.txt")
                .doesNotContain("T-2.txt");
    }

    @Test
    void aFaultInTheRunnersFileIsNamed() {
        assertThat(crew.runner("max_paralel = 2").finish().err()).contains("max_paralel", "max_parallel");
        assertThat(crew.runner("\uFEFFverify = 'a'\r", "[runtimes.other]", "command = ['./absent']")
                        .finish()
                        .err())
                .contains("./absent", "missing");
        assertThat(crew.runner("verify = npm test").finish().err()).contains("is not TOML", "line 1");
    }

    @Test
    void aFolderForWorktreesThatCannotBeMadeIsNamed() {
        Jar jar = crew.jar().with("XDG_STATE_HOME", crew.repo.resolve("README").toString());

        assertThat(crew.runner(jar).finish().err())
                .contains("Cannot use", "README")
                .doesNotContain("Exception");
    }

    private void launch(Object... arguments) {
        Crew.draft(owner);
        owner.call(
                "team.launch",
                Stream.concat(Stream.of("teamName", "night"), Stream.of(arguments))
                        .toArray());
    }
}
