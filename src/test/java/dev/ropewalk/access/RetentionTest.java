package dev.ropewalk.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.store.Store;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.TestHub;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RetentionTest {
    @ParameterizedTest
    @EnumSource(Db.class)
    void receiptsGoAfterThirtyDaysAndAccessRecordsAfterNinetyButEventsStay(Db db) {
        TestHub hub = new TestHub(db, 0);
        Api owner = hub.owner();
        Job.task(owner, "old", "request_id", "r");
        AtOnce.run(
                8,
                _ -> IntStream.range(0, 80)
                        .mapToObj(_ -> owner.call("work.list"))
                        .toList());
        hub.close();

        try (Store store = Store.open(hub.data(), hub.databaseUrl(), hub::now)) {
            Supplier<List<Long>> left = () -> {
                Access.sweep(store);
                return store.read(tx -> Stream.of("receipts", "access_records", "events")
                        .map(table -> tx.number("select count(*) as n from " + table))
                        .toList());
            };
            hub.advance(Duration.ofDays(29));
            assertThat(left.get()).containsExactly(1L, 641L, 1L);
            hub.advance(Duration.ofDays(60));
            assertThat(left.get()).containsExactly(0L, 641L, 1L);
            hub.advance(Duration.ofDays(2));
            assertThat(left.get()).containsExactly(0L, 0L, 1L);
        }
    }
}
