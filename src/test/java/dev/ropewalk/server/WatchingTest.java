package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchingTest {
    @Test
    void metricsNeedAKeyAndCountCallsAndTheLogHasTheirRequestIds(@TempDir Path home) {
        try (Jar.Served hub = Jar.at(home).serve("--log-calls")) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            assertThat(Api.send(HttpRequest.newBuilder(hub.url().resolve("/metrics")))
                            .statusCode())
                    .isEqualTo(401);
            assertThat(Api.send(owner.member("dev", "admin").request("/metrics"))
                            .statusCode())
                    .isEqualTo(403);
            assertThat(Api.send(owner.request("/metrics")).body()).contains("jvm_memory_used_bytes");

            String request = owner.refused("no_eligible_work", "work.take")
                    .path("request_id")
                    .asString();

            assertThat(Api.send(owner.request("/metrics")).body())
                    .contains(
                            "ropewalk_calls_seconds_count{operation=\"work.take\",status=\"409\",surface=\"rest\"} 1");
            assertThat(hub.running().await("request_id=" + request + ".*"))
                    .contains("operation=work.take", "status=409");
        }
    }
}
