package dev.ropewalk.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FindingTest extends OnBothDatabases {
    @Test
    void pagingDuringWritesNeitherSkipsNorRepeatsAndAFullLastPageHasNoCursor() {
        createMany(233, "walrus", "");
        for (Object[] query : List.of(
                new Object[] {"work.search", "query", "walrus"}, new Object[] {"work.list", "label", "walrus"})) {
            List<String> ids = new ArrayList<>();
            String cursor = null;
            do {
                JsonNode page = owner.call((String) query[0], query[1], query[2], "limit", 50, "cursor", cursor);
                assertThat(page.path("total").asInt()).isEqualTo(233);
                ids.addAll(Api.each(page.path("tasks"), "id"));
                cursor = page.path("next_cursor").asString(null);
                Job.task(owner, "in between");
            } while (cursor != null);
            assertThat(ids).hasSize(233).doesNotHaveDuplicates();
        }
        createMany(50, "otter", "");
        JsonNode exact = owner.call("work.search", "query", "otter", "limit", 50);
        assertThat(exact.path("tasks")).hasSize(50);
        assertThat(exact.has("next_cursor")).isFalse();
    }

    @Test
    void aWordFindsTheSameTasksWhileItIsCommonAndOnceItIsRare() {
        createMany(3, "walrus", "");
        for (int others : new int[] {0, 200, 200}) {
            if (others > 0) {
                createMany(others, "otter", "");
            }
            for (String query : List.of("walrus", "walr")) {
                assertThat(Api.each(
                                owner.call("work.search", "query", query, "status", "open")
                                        .path("tasks"),
                                "id"))
                        .containsExactly("T-1", "T-2", "T-3");
                assertThat(Api.each(owner.call("work.next", "query", query).path("eligible"), "id"))
                        .containsExactly("T-1", "T-2", "T-3");
            }
        }
    }

    @Test
    void theBoardShowsBeginningsOnlyIfNoColumnHasTheWholeWord() {
        Job.task(owner, "car");
        Job.take(owner, Job.task(owner, "carpet"));

        assertThat(owner.call("work.board", "query", "car").findValuesAsString("title"))
                .containsExactly("car");
        assertThat(owner.call("work.board", "query", "ca").findValuesAsString("title"))
                .containsExactly("car", "carpet");
    }

    @Test
    void everyDefaultReplyOfALargeLedgerIsSmallAndSaysHowToGetTheRest() {
        IntStream.range(0, 25).forEach(_ -> createMany(200, "bulk", "lorem ipsum ".repeat(340)));
        Job job = Job.take(owner, "T-1");
        IntStream.range(0, 500).forEach(i -> job.checkpoint("step " + i + " " + "x".repeat(3_000)));
        IntStream.range(0, 25).forEach(_ -> owner.call("task.comment", "task", "T-1", "text", "y".repeat(5_000)));

        JsonNode list = owner.call("work.list");
        JsonNode found = owner.call("work.search", "query", "lorem");
        JsonNode events = owner.call("events.list", "task", "T-1");
        JsonNode prepared = owner.call("work.prepare", "task", "T-1");
        JsonNode next = owner.call("work.next");

        assertThat(List.of(list, found, events, prepared, next))
                .allSatisfy(reply -> assertThat(reply.toString()).hasSizeLessThan(32_000));
        assertThat(List.of(list, found, events))
                .allSatisfy(reply -> assertThat(reply.has("next_cursor")).isTrue());
        assertThat(list.path("total").asInt()).isEqualTo(5_000);
        assertThat(found.path("total_is_lower_bound").asBoolean()).isTrue();
        assertThat(prepared.at("/checkpoint/summary").asString()).startsWith("step 499");
        assertThat(prepared.path("earlier_comments").asString()).contains("events.list");
        assertThat(next.path("more")).hasToString("[\"eligible\"]");
    }

    @Test
    void aSmallBudgetDropsGuidanceAndNeverTheContract() {
        String description = "d".repeat(40_000);
        String task = Job.task(owner, "long", "description", description);

        int needed = owner.refused("context_incomplete", "work.prepare", "task", task)
                .at("/details/required_bytes")
                .asInt();
        JsonNode bare = owner.call("work.prepare", "task", task, "max_context_bytes", needed);

        assertThat(bare.at("/task/description").asString()).isEqualTo(description);
        assertThat(bare.has("guidance")).isFalse();
        owner.refused("context_incomplete", "work.prepare", "task", task, "max_context_bytes", needed - 1);
        JsonNode taken = Job.take(owner, task).taken();
        assertThat(taken.at("/context_incomplete/required_bytes").asInt()).isGreaterThan(40_000);
        assertThat(taken.has("context_hash")).isFalse();
    }

    @Test
    void searchReadsAnyScriptAndNoPunctuationAsSyntax() {
        Job.task(owner, "修复登录页面的错误");
        Job.task(owner, "Café RÉSUMÉ parser", "description", "Handles user_id in C++ (AND more).");
        Job.task(owner, "Исправить вход", "acceptance", List.of("Authentication works"));
        Map<String, List<String>> expected = new LinkedHashMap<>();
        List.of("登录", "登录页面", "错", "t-1", "1").forEach(query -> expected.put(query, List.of("T-1")));
        List.of("cafe resume", "\"café", "user_id", "c++", "AND", "parser*", "(more) -handles")
                .forEach(query -> expected.put(query, List.of("T-2")));
        List.of("ВХОД", "auth").forEach(query -> expected.put(query, List.of("T-3")));
        List.of("录登", "cafe вход", "'; --", "*", "%", "a:b & !c", "\\")
                .forEach(query -> expected.put(query, List.of()));

        expected.forEach((query, ids) -> assertThat(
                        Api.each(owner.call("work.search", "query", query).path("tasks"), "id"))
                .as(query)
                .isEqualTo(ids));
        assertThat(owner.call("work.take", "query", "登录").at("/task/id").asString())
                .isEqualTo("T-1");
        owner.call("task.update", "task", "T-2", "expected_revision", 1, "title", "Renamed");
        assertThat(Job.eligible(owner, "query", "cafe")).isEmpty();
        assertThat(Job.eligible(owner, "query", "renam")).containsExactly("T-2");
    }

    @Test
    void waitersWakeWhenWorkAppearsAndNotForWorkThatIsBlocked() throws Exception {
        Api dev = owner.member("dev", "developer");
        Job holder = Job.take(dev, Job.task(owner, "held"), "lease_seconds", 60);
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<List<String>>> waiters = IntStream.range(0, 20)
                    .mapToObj(_ -> threads.submit(() -> Job.eligible(dev, "wait_seconds", 40)))
                    .toList();
            Job.task(owner, "blocked", "depends_on", List.of("T-1"));
            holder.checkpoint("busy");
            assertThat(Job.eligible(dev, "wait_seconds", 1)).isEmpty();
            assertThat(waiters).noneMatch(Future::isDone);

            // Nobody calls: the hub itself must notice that the lease has run out.
            hub.advance(Duration.ofSeconds(61));

            for (Future<List<String>> waiter : waiters) {
                assertThat(waiter.get(20, TimeUnit.SECONDS)).containsExactly("T-1");
            }
        }
    }

    @Test
    void aWaitingReviewerWakesForADelivery() throws Exception {
        Job job = Job.take(owner.member("dev", "developer"), Job.task(owner, "soon"));
        var waiter = CompletableFuture.supplyAsync(() -> owner.call("work.next", "wait_seconds", 40));
        assertThat(owner.call("work.next", "wait_seconds", 1).path("reviews")).isEmpty();

        job.deliver();

        assertThat(waiter.get(20, TimeUnit.SECONDS).at("/reviews/0/id").asString())
                .isEqualTo("T-1");
    }

    @Test
    void followingSeqMissesNoEventOfConcurrentWriters() {
        var writers = CompletableFuture.runAsync(() -> AtOnce.run(
                8,
                _ -> IntStream.range(0, 20).mapToObj(_ -> Job.task(owner, "t")).toList()));
        List<String> seen = new ArrayList<>();

        for (long after = 0; seen.size() < 160; ) {
            JsonNode events = owner.call("events.list", "after", after, "wait_seconds", 20)
                    .path("events");
            assertThat(events).isNotEmpty();
            seen.addAll(Api.each(events, "task"));
            after = events.get(events.size() - 1).path("seq").asLong();
        }

        writers.join();
        assertThat(seen).hasSize(160).doesNotHaveDuplicates();
    }

    private void createMany(int count, String word, String description) {
        owner.call(
                "task.create_many",
                "tasks",
                Collections.nCopies(count, Map.of("title", word, "labels", List.of(word), "description", description)));
    }
}
