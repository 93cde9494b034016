package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ImportCommandTest extends ThroughTheJar {
    private static final String EXAMPLE =
            Path.of("examples/shortener").toAbsolutePath().toString();

    @Test
    void theExampleIsImportedOnceThoughRepliesAreLostAndItsExportImportsUnchanged() throws IOException {
        try (var relay = new Relay(hub.url())) {
            relay.loseReplyTo("import.add");
            as(owner, relay.url()).run("import", EXAMPLE, "--dry-run").ok();
            relay.loseReplyTo("import.publish");
            assertThat(as(owner, relay.url()).run("import", EXAMPLE).json())
                    .hasToString("{\"created\":5,\"updated\":0,\"unchanged\":0,\"warnings\":[]}");
        }
        assertThat(owner.call("work.take").at("/task/title").asString())
                .isEqualTo("Refuse addresses that are not web links");

        String export = local().run("export").ok().out();
        assertThat(export).hasLineCount(5).contains("\"aliases\":[\"link-2\"]", "\"history\"");
        Files.writeString(home.resolve("ledger"), export);
        assertThat(local().run("import", "ledger").json().path("unchanged").asInt())
                .isEqualTo(5);
    }

    @Test
    void aHubThatIsKilledDuringAnImportShowsNoneOfItAndTheImportThenEnds() throws IOException {
        var rows = new StringBuilder("id,title,depends_on\n");
        for (int i = 1; i <= 4_000; i++) {
            rows.append("n%d,Task %d,n%d\n".formatted(i, i, i / 2 + 1));
        }
        Files.writeString(home.resolve("big.csv"), rows);
        Jar jar = Jar.at(home).with("ROPEWALK_PORT", Integer.toString(Scratch.freePort()));
        Jar.Served first = jar.serve();
        Api admin = new Api(first.url(), "main", first.ownerKey());
        try (first;
                var relay = new Relay(first.url());
                Jar.Running importing = as(admin, relay.url()).start("import", "big.csv")) {
            Eventually.holds(() -> assertThat(relay.count("import.add")).isGreaterThan(2));
            assertThat(admin.call("work.list").path("total").asInt()).isZero();
            first.close();
            try (var _ = jar.serve()) {
                assertThat(importing.finish().json().path("created").asInt()).isEqualTo(4_000);
                assertThat(admin.call("work.list").path("total").asInt()).isEqualTo(4_000);
            }
        }
    }

    @Test
    void excelsUnicodeTextIsRefusedWithTheWayToSaveIt() throws IOException {
        Files.writeString(home.resolve("tasks.txt"), "\uFEFFid\ttitle\r\n1\tCafé\r\n", StandardCharsets.UTF_16LE);

        assertThat(local().run("import", "tasks.txt").err()).contains("not UTF-8", "CSV UTF-8");
        assertThat(owner.call("work.list").path("total").asInt()).isZero();
    }

    @Test
    void aTableWithTwoPossibleTitleColumnsIsRefused() throws IOException {
        Files.writeString(home.resolve("rivals.csv"), "Task,Name,Notes\nWrite docs,dev,a\n");

        assertThat(local().run("import", "rivals.csv").err()).contains("Task, Name", "Title");
        assertThat(owner.call("work.list").path("total").asInt()).isZero();
    }
}
