package dev.ropewalk.cli.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.cli.ThroughTheJar;
import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Credential;
import dev.ropewalk.client.Target;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LeasesTest extends ThroughTheJar {
    @Test
    void aHostThatHasBeenSilentForTwoHoursLosesItsTask() {
        owner.call("task.create", "title", "Forgotten");
        var target = new Target(
                ApiBase.parse(hub.url().toString()), new Credential.Key(owner.key(), "a test"), owner.project(), null);
        var now = new AtomicReference<>(Instant.EPOCH);
        try (var leases = new Leases(new Upstream(() -> target, ""), now::get)) {
            JsonNode taken = owner.call("work.take", "lease_seconds", 3);
            leases.observe("work_command", Api.object("op", "work.take", "lease_seconds", 3), taken);

            now.set(Instant.EPOCH.plus(Leases.LONGEST_SILENCE));
            Eventually.holds(() -> assertThat(claim().path("expires_at").asString(""))
                    .isNotIn("", taken.path("expires_at").asString()));

            now.set(now.get().plusSeconds(1));
            Eventually.holds(() -> assertThat(claim().isMissingNode()).isTrue());
        }
    }

    private JsonNode claim() {
        return owner.call("claim.inspect", "task", "T-1").path("claim");
    }
}
