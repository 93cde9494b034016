package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
    @TempDir
    Path home;

    @Test
    void commandsWorkStraightAfterServeAndTheirWorkOutlivesAStop() {
        Jar jar = Jar.at(home).with("XDG_DATA_HOME", "").with("ROPEWALK_HOST", "");
        try (Jar.Served hub = jar.with("ROPEWALK_PROJECT", "overruled").serve("--project", "shop")) {
            jar.run("member", "add", "dev").ok();
            Jar.Result second = jar.run("serve", "--port", "0");
            assertThat(second.exit()).isEqualTo(1);
            assertThat(second.err()).doesNotContain("Exception");

            Jar.Result stopped = hub.running().stop().ok();
            assertThat(stopped.out())
                    .contains(hub.url() + "/v1/projects/shop/mcp")
                    .doesNotContain("rwk_");
            assertThat(stopped.err()).isEmpty();
        }
        try (Jar.Served hub = jar.with("ROPEWALK_RATE_LIMIT", "1").serve()) {
            assertThat(jar.run("members", "list").ok().out()).contains("dev");
            var owner = new Api(hub.url(), "shop", hub.ownerKey());
            assertThat(Stream.generate(() -> owner.attempt("whoami").code()).limit(30))
                    .contains("rate_limited");
        }
    }

    @Test
    void aWrongSettingIsNamedAndNothingIsCreated() {
        Jar.Result result = Jar.at(home).with("ROPEWALK_PORT", "http").run("serve");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("ROPEWALK_PORT cannot be `http`");
        assertThat(home).isEmptyDirectory();
    }
}
