package dev.ropewalk.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlanningTest extends OnBothDatabases {
    @Test
    void sixteenCommentsAtOnceAreAllKeptAndOfTwoEditsOneWins() {
        String task = Job.task(owner, "busy");

        AtOnce.run(16, i -> owner.call("task.comment", "task", task, "text", "comment " + i));
        List<String> codes = AtOnce.run(
                2,
                i -> owner.attempt("task.update", "task", task, "expected_revision", 1, "title", "edit " + i)
                        .code());

        assertThat(Api.each(owner.call("work.prepare", "task", task).path("comments"), "text"))
                .hasSize(16)
                .doesNotHaveDuplicates();
        assertThat(codes).containsExactlyInAnyOrder("ok", "revision_mismatch");
    }

    @Test
    void aCycleThroughAParentLinkIsRefusedWithItsPath() {
        String x = Job.task(owner, "X");
        String parent = Job.task(owner, "P", "depends_on", List.of(x));
        String child = Job.task(owner, "C", "parent", parent);

        JsonNode error = owner.refused(
                "dependency_cycle", "task.update", "task", x, "expected_revision", 1, "depends_on", List.of(child));

        assertThat(error.at("/details/path").valueStream().map(JsonNode::asString))
                .containsExactly(x, child, parent, x);
        owner.refused(
                "dependency_cycle",
                "task.update",
                "task",
                child,
                "expected_revision",
                1,
                "depends_on",
                List.of(parent));
        owner.refused(
                "dependency_cycle",
                "task.update",
                "task",
                parent,
                "expected_revision",
                1,
                "depends_on",
                List.of(child));
        owner.refused("dependency_cycle", "task.update", "task", parent, "expected_revision", 1, "parent", child);
        owner.refused("dependency_cycle", "task.update", "task", x, "expected_revision", 1, "depends_on", List.of(x));
        owner.refused("dependency_cycle", "task.create", "title", "new", "parent", x, "depends_on", List.of(child));
        Job.task(owner, "sibling", "parent", parent, "depends_on", List.of(child));
    }

    @Test
    void ofTwoOppositeDependenciesAtOnceExactlyOneIsAccepted() {
        List<String> tasks = List.of(Job.task(owner, "A"), Job.task(owner, "B"));

        List<String> codes = AtOnce.run(
                2,
                i -> owner.attempt(
                                "task.update",
                                "task",
                                tasks.get(i),
                                "expected_revision",
                                1,
                                "depends_on",
                                List.of(tasks.get(1 - i)))
                        .code());

        assertThat(codes).containsExactlyInAnyOrder("ok", "dependency_cycle");
    }

    @Test
    void aBatchIsAllOrNoneAndMayNameLaterSiblings() {
        Map<String, Object> first = Map.of("ref", "a", "title", "A", "depends_on", List.of("b"));
        owner.refused("not_found", "task.create_many", "tasks", List.of(first));
        owner.refused(
                "dependency_cycle",
                "task.create_many",
                "tasks",
                List.of(first, Map.of("ref", "b", "title", "B", "depends_on", List.of("a"))));
        assertThat(owner.call("work.list").path("total").asInt()).isZero();

        JsonNode made = owner.call("task.create_many", "tasks", List.of(first, Map.of("ref", "b", "title", "B")));

        assertThat(Api.each(made.path("tasks"), "id")).containsExactly("T-1", "T-2");
        assertThat(Job.eligible(owner)).containsExactly("T-2");
    }

    @Test
    void childrenWaitForTheirAncestorsDependenciesAndAParentForItsChildren() {
        Api dev = owner.member("dev", "developer");
        String first = Job.task(owner, "first");
        String epic = Job.task(owner, "epic", "depends_on", List.of(first));
        String story = Job.task(owner, "story", "parent", epic);
        String step = Job.task(owner, "step", "parent", story, "priority", 0);
        assertThat(dev.refused("dependency_open", "work.take", "task", step)
                        .at("/details/dependencies/0")
                        .asString())
                .isEqualTo(first);

        for (String next : List.of(first, step, story, epic)) {
            assertThat(Job.eligible(dev)).containsExactly(next);
            Job.take(dev, next).finish(owner);
        }

        assertThat(dev.call("work.prepare", "task", epic)
                        .at("/dependencies/0/head")
                        .asString())
                .isEqualTo(Job.HEAD);
        assertThat(dev.call("work.next").path("why").asString()).contains("no unfinished task");
    }

    @Test
    void workIsOfferedByPriorityThenAge() {
        List.of(2, 0, 3, 0).forEach(priority -> Job.task(owner, "task", "priority", priority));

        assertThat(Job.eligible(owner)).containsExactly("T-2", "T-4", "T-1", "T-3");
    }

    @Test
    void aCreatorEditsUntilTheFirstClaimAndClearEmptiesFields() {
        Api dev = owner.member("dev", "developer");
        String task = Job.task(dev, "mine", "description", "text", "labels", List.of("a", "b"));
        owner.member("other", "developer")
                .refused("forbidden", "task.update", "task", task, "expected_revision", 1, "title", "x");

        JsonNode edited = dev.call(
                        "task.update",
                        "task",
                        task,
                        "expected_revision",
                        1,
                        "title",
                        "",
                        "clear",
                        List.of("description", "labels"))
                .path("task");

        assertThat(edited.path("title").asString()).isEqualTo("mine");
        assertThat(edited.has("description")).isFalse();
        assertThat(owner.call("work.list", "label", "a").path("total").asInt()).isZero();
        Job.take(dev, task).call("claim.release");
        dev.refused("forbidden", "task.update", "task", task, "expected_revision", 2, "title", "easier");
    }

    @Test
    void aLimitedMemberLearnsNothingOfOtherWorkstreams() {
        owner.call("workstream.create", "key", "web");
        owner.call("workstream.create", "key", "secret");
        Api web = owner.member("web", "maintainer", "web");
        String hidden = Job.task(owner, "classified", "workstream", "secret", "paths", List.of("src"));
        String waiting = Job.task(owner, "visible", "workstream", "web", "depends_on", List.of(hidden));
        String overlapping = Job.task(web, "also visible", "paths", List.of("src/a"));
        Job job = Job.take(owner, hidden);

        assertThat(web.refused("not_found", "work.prepare", "task", hidden)
                        .path("message")
                        .asString()
                        .replace(hidden, "T-99"))
                .isEqualTo(web.refused("not_found", "work.prepare", "task", "T-99")
                        .path("message")
                        .asString());
        web.refused("not_found", "session.inspect", "session_id", job.session());
        web.refused("not_found", "work.list", "workstream", "secret");
        List<JsonNode> seen = List.of(
                web.call("work.next"),
                web.call("work.list"),
                web.call("work.search", "query", "classified"),
                web.call("work.search", "query", hidden),
                web.call("events.list"),
                web.call("workstreams.list"),
                web.call("work.prepare", "task", waiting),
                web.refused("dependency_open", "work.take", "task", waiting),
                web.refused("scope_conflict", "work.take", "task", overlapping));
        assertThat(seen.toString()).doesNotContain(hidden, "classified", "secret");
        assertThat(web.call("work.list").path("total").asInt()).isEqualTo(2);
    }

    @Test
    void aKeyOfOneProjectSeesNothingOfAnother() {
        Api dev = owner.member("dev", "developer");
        Api elsewhere = hub.newProject();
        Job foreign = Job.take(elsewhere, Job.task(elsewhere, "foreign zebra"));
        Job.task(elsewhere, "another zebra");

        assertThat(Job.eligible(dev)).isEmpty();
        assertThat(dev.call("work.search", "query", "zebra").path("total").asInt())
                .isZero();
        dev.refused("not_found", "work.prepare", "task", "T-1");
        foreign.by(owner).refused("not_found", "claim.release");
        dev.in(elsewhere.project()).refused("not_found", "work.next");
    }
}
