package dev.ropewalk.teams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Person;
import dev.ropewalk.testing.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class NightShiftTest {
    private static final int TASKS = 50;

    /** Every seventh task edits one shared line, every ninth fails {@code verify} at first, and some are killed halfway. */
    private static final String WORK = """
            n=${me#T-}
            echo "$starts" >>"$me.notes" && echo "$starts" >>"$desk/$me.noted"
            if [ $((n % 11)) = 0 ] && [ ! -f "$me.txt" ]; then echo "$me" >"$me.txt"; begin; kill -9 $$; fi
            echo "$me" >"$me.txt"
            rm -f "$me.broken"
            if [ $((n % 9)) = 0 ] && ! grep -q 'check verify failed' "$desk/$me.prompt"; then touch "$me.broken"; fi
            if [ $((n % 7)) = 0 ]; then grep -qx "$me" shared || echo "$me" >>shared; fi
            settle() { if [ -f shared ]; then grep '^T-' shared | sort -u >"$desk/$me.shared"; cat "$desk/$me.shared" >shared; fi; git add -A; git commit -qm Settle; }
            settle
            for other in $(sed -n 's/.*Merge those that exist: //p' "$desk/$me.prompt") $(grep -o 'git merge ropewalk/night' "$desk/$me.prompt" | head -n 1 | sed 's/.* //'); do
                git merge -q -m Merge "$other" || settle
            done
            deliver""";

    @Test
    void fiftyTasksEndOnOneBranchThatPassesThoughAgentsTheRunnerAndTheHubAreKilled() {
        Random random = new Random(7);
        Jar hubs = Jar.at(Scratch.folder()).with("ROPEWALK_PORT", String.valueOf(Scratch.freePort()));
        Jar.Served hub = hubs.serve("--project", "main");
        Api owner = new Api(hub.url(), "main", hub.ownerKey());
        Crew crew = new Crew(owner);
        crew.script("any", WORK);
        plan(owner, random);
        Crew.draft(owner);
        assertThat(owner.call(
                                "team.launch",
                                "teamName",
                                "night",
                                "integrate",
                                "night",
                                "limits",
                                Map.of("perTask", 10, "total", 400))
                        .path("starts_on"))
                .isNotEmpty();
        String[] settings = {"verify = '! ls *.broken && ! grep -s \"^<<<\" shared'"};
        Jar.Running runner = crew.runner(settings);
        try {
            for (int verified = 0, blow = 0; verified < TASKS - 12; blow++) {
                verified += 3 + random.nextInt(6);
                awaitVerified(owner, crew, verified);
                switch (blow % 3) {
                    case 0 -> {
                        runner.kill();
                        runner = crew.runner(settings);
                    }
                    case 1 -> {
                        hub.close();
                        hub = hubs.serve();
                    }
                    default ->
                        runner.process()
                                .children()
                                .filter(NightShiftTest::isAgent)
                                .findFirst()
                                .ifPresent(ProcessHandle::destroyForcibly);
                }
            }
            awaitVerified(owner, crew, TASKS);
            Eventually.holds(() -> assertThat(
                            owner.call("team.progress", "teamName", "night").path("running"))
                    .isEmpty());
            assertThat(crew.processes()).isEmpty();
            assertThat(owner.call("team.attention").path("stuck")).isEmpty();
            assertTheMorning(owner, crew);
        } finally {
            runner.kill();
            hub.close();
        }
    }

    private static void assertTheMorning(Api owner, Crew crew) {
        assertThat(crew.git("ls-tree", "--name-only", "night").lines()).noneMatch(name -> name.endsWith(".broken"));
        assertThat(crew.git("show", "night:shared").lines())
                .containsExactlyInAnyOrder("T-7", "T-14", "T-21", "T-28", "T-35", "T-42", "T-49");
        assertThat(crew.git("log", "--oneline", "main").lines()).hasSize(1);
        List<String> ticked = new ArrayList<>();
        int returned = 0;
        for (int n = 1; n <= TASKS; n++) {
            String task = "T-" + n;
            assertThat(crew.git("show", "night:" + task + ".txt")).isEqualTo(task);
            assertThat(crew.git("show", "night:" + task + ".notes").lines())
                    .as("every start's unsaved note of %s", task)
                    .containsAll(crew.read(task + ".noted").lines().toList());
            JsonNode review = owner.call("work.observe", "task", task).path("review");
            crew.git("merge-base", "--is-ancestor", review.path("head").asString(), "night");
            ticked.addAll(List.of(
                    "delivery",
                    review.path("review_id").asString() + " "
                            + review.path("head").asString()));
            returned += crew.read(task + ".prompt").contains("It conflicts with night") ? 1 : 0;
        }
        assertThat(owner.call("team.progress", "teamName", "night").path("ready"))
                .hasSize(TASKS);
        Person.signedIn(owner, "owner").post("/p/main/team/night/approve", ticked.toArray(String[]::new));
        assertThat(owner.call("work.attention").at("/counts/accepted").asInt()).isEqualTo(TASKS);
        assertThat(returned).as("deliveries that conflicted").isPositive();
        assertThat(crew.read("T-9.prompt")).contains("The check verify failed");
        assertThat(owner.call("file_read", "path", "T-50.txt", "ref", "night").toString())
                .contains("T-50");
    }

    private static void plan(Api owner, Random random) {
        owner.call("project.update", "unblock_on", "verified");
        List<Map<String, Object>> tasks = new ArrayList<>();
        for (int n = 1; n <= TASKS; n++) {
            List<String> before = n <= 14
                    ? List.of()
                    : random.ints(2, 1, n).mapToObj(other -> "ref" + other).toList();
            tasks.add(Map.of("ref", "ref" + n, "title", "Task " + n, "depends_on", before));
        }
        owner.call("task.create_many", "tasks", tasks);
    }

    /** A task at a time, so that the wait is for progress and not for the whole night. */
    private static void awaitVerified(Api owner, Crew crew, int count) {
        for (int step = 1; step <= count; step++) {
            int least = step;
            Eventually.holds(() -> assertThat(integrated(crew))
                    .as(() -> owner.call("team.progress", "teamName", "night").toPrettyString())
                    .isGreaterThanOrEqualTo(least));
            step = Math.max(step, (int) integrated(crew));
        }
    }

    private static long integrated(Crew crew) {
        LockSupport.parkNanos(100_000_000);
        return crew.git("branch", "--list", "night").isEmpty()
                ? 0
                : crew.git("ls-tree", "--name-only", "night")
                        .lines()
                        .filter(name -> name.endsWith(".txt"))
                        .count();
    }

    private static boolean isAgent(ProcessHandle process) {
        return process.info().commandLine().orElse("").endsWith("/agent");
    }
}
