package dev.ropewalk.teams;

import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A runner, as it last described itself. */
public record Runner(String id, String name, List<String> runtimes, boolean verifies, int maxParallel, Instant seenAt) {
    /** A runner polls every 20 seconds at the least. */
    public static final Duration SILENCE = Duration.ofSeconds(50);

    public static List<Runner> ready(Tx tx, long project) {
        return tx.list(
                "select * from runners where project_id = ? and seen_at > ? and max_parallel > 0 order by seen_at desc limit 100",
                row -> new Runner(
                        row.text("id"),
                        row.text("name"),
                        row.jsonList("runtimes", String.class),
                        row.flag("verifies"),
                        row.integer("max_parallel"),
                        row.time("seen_at")),
                project,
                tx.now().minus(SILENCE));
    }
}
