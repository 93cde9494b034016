package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class CrashTest {
    private static final int WRITERS = 8;

    private final Map<String, String> answered = new ConcurrentHashMap<>();
    private final Set<String> unanswered = ConcurrentHashMap.newKeySet();
    private final AtomicInteger titles = new AtomicInteger();

    @ParameterizedTest
    @EnumSource(Db.class)
    void afterEachKillEveryAnsweredWriteIsThereAndNoneIsThereTwice(Db db, @TempDir Path home) {
        Jar jar = db == Db.SQLITE ? Jar.at(home) : Jar.at(home).with("ROPEWALK_DATABASE_URL", db.newUrl());
        Random random = new Random(11);
        for (int round = 0; round < 4; round++) {
            try (Jar.Served hub = jar.serve("--rate-limit", "0")) {
                Api owner = new Api(hub.url(), "main", hub.ownerKey());
                int killAt = titles.get() + 50 + random.nextInt(300);
                AtOnce.run(WRITERS, _ -> writeUntilKilled(owner, hub, killAt));
            }
        }

        try (Jar.Served hub = jar.serve("--rate-limit", "0")) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            assertThat(unanswered).isNotEmpty().allSatisfy(title -> create(owner, title));
            Map<String, String> stored = new HashMap<>();
            String cursor = null;
            do {
                JsonNode page = owner.call("work.list", "limit", 100, "cursor", cursor);
                page.path("tasks")
                        .forEach(task -> assertThat(stored.put(
                                        task.path("title").asString(),
                                        task.path("id").asString()))
                                .isNull());
                assertThat(page.path("total").asInt()).isEqualTo(answered.size());
                cursor = page.path("next_cursor").asString(null);
            } while (cursor != null);
            assertThat(stored).isEqualTo(answered);
        }
    }

    private String writeUntilKilled(Api owner, Jar.Served hub, int killAt) {
        while (true) {
            int number = titles.incrementAndGet();
            String title = "task " + number;
            if (number == killAt) {
                hub.running().kill();
            }
            try {
                create(owner, title);
            } catch (UncheckedIOException killed) {
                unanswered.add(title);
                return title;
            }
        }
    }

    private void create(Api owner, String title) {
        answered.put(title, Job.task(owner, title, "request_id", title));
    }
}
