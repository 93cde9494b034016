package dev.ropewalk.client.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.ByteLines;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.work.transfer.Importing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Reads a backlog and sends it to the hub, which shows all of it or none. */
public record Import(HubClient hub, Watcher watcher) {
    private static final Duration POLL = Duration.ofMillis(500);

    /** Hears how many tasks have been sent. */
    @FunctionalInterface
    public interface Watcher {
        void sent(long tasks, long total);
    }

    /** Waits up to {@code patience} for its turn if another import is under way. */
    public Importing.Outcome run(Path path, boolean dryRun, Duration patience) {
        try {
            Path source = Sources.locate(path);
            try (var gathered = new Gathered(source)) {
                Sources.read(source, gathered);
                if (gathered.count() == 0) {
                    gathered.tally("No task was found", source.toString());
                }
                Importing.Outcome outcome = send(gathered, begin(gathered.opening(dryRun), patience));
                return new Importing.Outcome(
                        outcome.created(),
                        outcome.updated(),
                        outcome.unchanged(),
                        Stream.concat(gathered.warnings.lines().stream(), outcome.warnings().stream())
                                .toList());
            }
        } catch (IOException e) {
            throw Failures.file("read", path, e);
        }
    }

    private Importing.Handle begin(Importing.Begin opening, Duration patience) {
        for (long polls = patience.dividedBy(POLL); ; polls--) {
            try {
                return hub.call("import.begin", opening, Importing.Handle.class);
            } catch (Problem problem) {
                if (polls <= 0 || !problem.code().equals(Importing.RUNNING)) {
                    throw problem;
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    private Importing.Outcome send(Gathered gathered, Importing.Handle handle) throws IOException {
        try {
            ByteLines items = gathered.items();
            for (byte[] item = items.next(); item != null; ) {
                ObjectNode batch = Json.object().put("import_id", handle.importId());
                var tasks = batch.putArray("tasks");
                for (int bytes = 0;
                        item != null
                                && tasks.size() < Importing.MOST_AT_ONCE
                                && bytes + item.length <= Gathered.MOST_BYTES;
                        item = items.next()) {
                    tasks.addRawValue(new RawValue(new String(item, UTF_8)));
                    bytes += item.length;
                }
                watcher.sent(hub.call("import.add", batch).path("received").asLong(), gathered.count());
            }
            return hub.call("import.publish", handle, Importing.Outcome.class);
        } catch (Problem problem) {
            // A hub that is away, or still publishing, is left to it: importing again is safe either way.
            if (problem.status() < 500) {
                discard(handle);
            }
            throw problem;
        }
    }

    private void discard(Importing.Handle handle) {
        try {
            hub.call("import.discard", handle);
        } catch (Problem _) {
            // The first failure is the one to report, and the hub clears an idle import away by itself.
        }
    }
}
