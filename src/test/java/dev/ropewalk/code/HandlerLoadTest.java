package dev.ropewalk.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.code.handlers.Logs;
import dev.ropewalk.store.Store;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.TestHub;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandlerLoadTest {
    @Test
    void onlySoManyHandlersRunAtOnceAndTheirLogsGoAfterThirtyDays() {
        int cap = Math.max(4, Runtime.getRuntime().availableProcessors());
        TestHub hub = new TestHub(Db.SQLITE, 0);
        Api owner = hub.owner();
        Checkout.pushed(owner, "executables/span.sh", "date +%s%N; sleep 1; date +%s%N\n");

        List<List<Long>> spans = AtOnce.run(
                cap + 3,
                _ -> owner.call("executable_run", "name", "span")
                        .path("stdout")
                        .asString()
                        .lines()
                        .map(Long::valueOf)
                        .toList());
        hub.close();

        assertThat(spans)
                .allSatisfy(span -> assertThat(spans)
                        .filteredOn(other -> other.getFirst() <= span.getFirst() && span.getFirst() < other.getLast())
                        .hasSizeBetween(1, cap));
        try (Store store = Store.open(hub.data(), null, hub::now)) {
            for (long left : List.of(cap + 3L, 0L)) {
                hub.advance(Duration.ofDays(16));
                Logs.RETENTION.sweep(store);
                assertThat(store.<Long>read(tx -> tx.number("select count(*) as n from handler_logs")))
                        .isEqualTo(left);
            }
        }
    }
}
