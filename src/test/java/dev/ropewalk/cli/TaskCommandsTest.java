package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TaskCommandsTest extends ThroughTheJar {
    @Test
    void tasksAreAddedListedAndShownAndTheirTextCannotSteerTheTerminal() {
        Jar jar = local();
        String hostile = "Two\nlines \033[2J\u009b\u202e";
        owner.call("task.create", "title", hostile, "description", hostile);
        assertThat(jar.run("task", "add", "@Second", "--acceptance", "a, b", "--depends-on", "T-1", "--priority", "0")
                        .ok()
                        .out())
                .isEqualTo("T-2  @Second\n");

        assertThat(jar.run("task", "list").ok().out()).isEqualTo("""
                ID   STATUS  PRIORITY  BLOCKED_BY    TITLE
                T-1  open    2                       Two lines \uFFFD[2J\uFFFD\uFFFD
                T-2  open    0         dependencies  @Second
                """);
        assertThat(jar.run("task", "show", "T-2").ok().out())
                .contains("- a, b\n", "- T-1  open  Two lines")
                .doesNotContain("\033");
        Jar.Result json = jar.run("task", "show", "T-1", "--format", "json");
        assertThat(json.out()).doesNotContain("\033", "\u009b", "\u202e");
        assertThat(json.json().at("/task/description").asString()).isEqualTo(hostile);
    }

    @Test
    void aListThatIsCutSaysSo() {
        owner.call("task.create_many", "tasks", Collections.nCopies(130, Map.of("title", "Same")));
        assertThat(local().run("task", "list").ok().err()).startsWith("100 of 130.");
        assertThat(local().run("task", "list", "same", "--all").ok().out()).hasLineCount(131);
    }

    @Test
    void aReviewerApprovesTheCommitThatTheyName() {
        owner.call("task.create", "title", "Deliver me");
        Api dev = owner.member("dev", "developer");
        JsonNode taken = dev.call("work.take");
        String head = "3f9c2ab1".repeat(5);
        dev.call(
                "delivery.submit_and_request_review",
                "session_id",
                taken.path("session_id"),
                "fence",
                taken.path("fence"),
                "summary",
                "Done",
                "head",
                head);
        Jar jar = local();
        assertThat(jar.run("review", "list").ok().out()).contains("Deliver me");
        assertThat(jar.run("review", "approve", "T-1", "--head", "0".repeat(40)).err())
                .contains("head_changed");
        assertThat(jar.run("review", "approve", "T-1", "--head", head).ok().out())
                .isEqualTo("T-1 is accepted\n");
    }

    @Test
    void aRefusalNamesTheFlagAndTheCommandButCallNamesTheField() {
        Jar jar = local();
        assertThat(jar.run("team", "launch", "night", "--at-once", "0").err())
                .startsWith("ropewalk: --at-once must be from 1 to 500.");
        assertThat(jar.run("task", "add", "Out", "--path", "../x").err()).startsWith("ropewalk: --path has `../x`");
        assertThat(jar.run("task", "show", "work.list").err())
                .contains("no task `work.list`", "`ropewalk task list WORDS`");
        assertThat(jar.run("task", "list", "--limit", "500", "--format", "json").err())
                .contains("--limit must be");
        assertThat(jar.run("call", "work.list", "{\"limit\": 500}").err()).contains("`limit` must be");
    }

    @Test
    void aQuestionIsAnsweredAndTheDeliverysOwnEvidenceIsMarked() {
        Job.task(owner, "Choose", "checks", List.of(Map.of("type", "reported", "name", "ci")));
        Job job = Job.take(owner, "T-1");
        job.call("wait.open", "question", "Which colour?");
        Jar jar = local();
        assertThat(jar.run("task", "answer", "T-1", "Blue").ok().out()).isEqualTo("Answered: Which colour?\n");
        String head = "a".repeat(40);
        job.deliver("head", head, "evidence", List.of(Map.of("kind", "test", "summary", "All pass", "head", head)));
        assertThat(jar.run("task", "show", "T-1").ok().out())
                .contains("Blue", "- ci  (reported to the hub)", "Evidence, self-reported\n  - test  All pass");
    }
}
