package dev.ropewalk.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Random histories of several agents under a moving clock, each answer checked against {@link LedgerModel}. */
class ModelTest extends OnBothDatabases {
    private static final List<String> PATHS = Arrays.asList(null, null, "src", "src/a", "src/b", "docs");

    private final LedgerModel model = new LedgerModel();
    private final Map<String, Api> agents = new TreeMap<>();
    private final Map<LedgerModel.Grip, Job> jobs = new LinkedHashMap<>();
    private final Map<LedgerModel.Item, String> executions = new HashMap<>();
    private final Map<LedgerModel.Item, JsonNode> deliveries = new HashMap<>();
    private final Set<String> codesSeen = new HashSet<>();
    private Random random;
    private int heads;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theHubAnswersAsTheModelDoes(long seed) {
        random = new Random(seed);
        owner.call("project.update", "checks", List.of(Map.of("type", "reported", "name", "ci")));
        List.of("a", "b", "c", "d").forEach(name -> agents.put(name, owner.member(name, "reviewer")));

        for (int step = 0; step < 700; step++) {
            act();
            if (step % 5 == 0) {
                compare(step);
            }
        }

        assertThat(model.items).anyMatch(item -> item.status.equals("accepted")).anyMatch(item -> item.fence > 2);
        assertThat(codesSeen)
                .contains(
                        "claim_conflict",
                        "stale_fence",
                        "lease_expired",
                        "execution_unknown",
                        "dependency_open",
                        "task_closed");
    }

    private void act() {
        List<LedgerModel.Item> unfinished =
                model.items.stream().filter(item -> !item.closed()).toList();
        if (unfinished.size() < 7) {
            create(unfinished);
            return;
        }
        LedgerModel.Item item = pick(unfinished);
        String member = pick(List.copyOf(agents.keySet()));
        int roll = random.nextInt(100);
        if (roll < 4) {
            // Leases last 500 s past a whole thousand, so real time, which also passes, never decides.
            hub.advance(Duration.ofSeconds(1_000));
            model.advance(1_000);
        } else if (roll < 6) {
            expect(model.cancel(item), owner.attempt("task.cancel", "task", item.id, "reason", "chance"));
        } else if (roll < 10) {
            relink(item, pick(unfinished));
        } else if (roll < 55 && !jobs.isEmpty()) {
            useAClaim();
        } else if (item.status.equals("in_review") && roll < 95) {
            review(item, member);
        } else if (item.execution.equals("unknown") && roll < 75) {
            owner.call(
                    "execution.reconcile", "execution_id", executions.get(item), "outcome", "failed", "note", "looked");
            item.execution = "none";
        } else {
            take(item, member);
        }
    }

    private void create(List<LedgerModel.Item> unfinished) {
        LedgerModel.Item parent = !unfinished.isEmpty() && random.nextInt(6) == 0 ? pick(unfinished) : null;
        var item = new LedgerModel.Item("T-" + (model.items.size() + 1), random.nextInt(3), pick(PATHS), parent);
        model.items.add(item);
        assertThat(Job.task(
                        owner,
                        "task",
                        "priority",
                        item.priority,
                        "paths",
                        item.path == null ? null : List.of(item.path),
                        "parent",
                        parent == null ? null : parent.id))
                .isEqualTo(item.id);
    }

    private void relink(LedgerModel.Item item, LedgerModel.Item dependency) {
        boolean cycle = model.wouldCycle(item, dependency);
        JsonNode revision = owner.call("work.observe", "task", item.id).at("/task/revision");
        List<String> ids = Stream.concat(item.dependencies.stream(), Stream.of(dependency))
                .map(it -> it.id)
                .toList();
        expect(
                cycle ? "dependency_cycle" : "ok",
                owner.attempt("task.update", "task", item.id, "expected_revision", revision, "depends_on", ids));
        if (!cycle) {
            item.dependencies.add(dependency);
        }
    }

    private void take(LedgerModel.Item item, String member) {
        int seconds = 500 + 1_000 * random.nextInt(2);
        Api.Reply reply = agents.get(member).attempt("work.take", "task", item.id, "lease_seconds", seconds);
        if (expect(model.take(item, member, seconds), reply)) {
            assertThat(reply.body().path("fence").asLong()).isEqualTo(item.fence);
            jobs.put(item.holder, new Job(agents.get(member), reply.body()));
        }
    }

    private void useAClaim() {
        List<LedgerModel.Grip> grips = List.copyOf(jobs.keySet());
        LedgerModel.Grip grip = pick(grips.subList(Math.max(0, grips.size() - 6), grips.size()));
        LedgerModel.Item item = grip.item();
        Job job = jobs.get(grip);
        int roll = random.nextInt(10);
        if (roll < 1) {
            expect(model.renew(grip, 1_500), job.agent().attempt("claim.renew", job.held("lease_seconds", 1_500)));
        } else if (roll < 2) {
            expect(model.release(grip), job.agent().attempt("claim.release", job.held()));
        } else if (roll < 6 && grip.equals(item.executor) && !item.execution.equals("none")) {
            expect(
                    model.report(grip),
                    job.agent()
                            .attempt(
                                    "execution.report",
                                    job.held("execution_id", executions.get(item), "outcome", "succeeded")));
        } else if (roll < 6) {
            JsonNode hash = owner.call("work.prepare", "task", item.id).path("context_hash");
            Api.Reply reply = job.agent().attempt("execution.start", job.held("context_hash", hash));
            if (expect(model.start(grip), reply)) {
                executions.put(item, reply.body().path("execution_id").asString());
            }
        } else {
            String head = "%08x".formatted(++heads).repeat(5);
            Api.Reply reply = job.agent()
                    .attempt("delivery.submit_and_request_review", job.held("summary", "done", "head", head));
            if (expect(model.deliver(grip, head), reply)) {
                deliveries.put(item, reply.body());
            }
        }
    }

    private void review(LedgerModel.Item item, String member) {
        boolean good = random.nextInt(4) > 0;
        if (random.nextBoolean()) {
            owner.call("check.report", "head", item.head, "name", "ci", "outcome", good ? "passed" : "failed");
            model.check(item.head, good);
        } else {
            expect(
                    model.decide(item, member, good),
                    agents.get(member)
                            .attempt(
                                    "review.decide",
                                    "review_id",
                                    deliveries.get(item).path("review_id"),
                                    "head",
                                    item.head,
                                    "decision",
                                    good ? "approve" : "return"));
        }
    }

    private void compare(int step) {
        JsonNode tasks = owner.call("work.list", "limit", 100).path("tasks");
        assertThat(Api.each(tasks, "status"))
                .as("step %d", step)
                .isEqualTo(model.items.stream().map(item -> item.status).toList());
        assertThat(Api.each(tasks, "holder"))
                .isEqualTo(model.items.stream()
                        .map(item -> item.holder == null ? "" : item.holder.member())
                        .toList());
        assertThat(Job.eligible(owner))
                .as("step %d", step)
                .containsExactlyInAnyOrderElementsOf(model.items.stream()
                        .filter(model::isEligible)
                        .map(item -> item.id)
                        .toList());
        assertThat(owner.call("work.list", "status", "open").path("total").asLong())
                .isEqualTo(model.items.stream()
                        .filter(item -> item.status.equals("open"))
                        .count());
    }

    private boolean expect(String code, Api.Reply reply) {
        assertThat(reply.code()).as("%s", reply).isEqualTo(code);
        codesSeen.add(code);
        return reply.ok();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
