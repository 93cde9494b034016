package dev.ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The launcher in a checkout of its own, where Maven is a script that counts its runs and copies the built jar. */
class LauncherTest extends ThroughTheJar {
    private Path checkout;

    @BeforeEach
    void makeACheckout() throws IOException {
        checkout = home.resolve("a checkout");
        Release.copyCheckout(checkout);
        Path bin = Files.createDirectory(home.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("ropewalk"), Path.of("../a checkout/ropewalk"));
        Files.writeString(bin.resolve("mvn"), """
                #!/bin/sh
                echo built | tee -a "$HOME/builds"
                [ ! -e "$HOME/a checkout/src/main/broken" ] && cp '%s' "$HOME/a checkout/target/"
                """.formatted(Jar.FILE));
        Files.setPosixFilePermissions(bin.resolve("mvn"), PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void manyStartsAtOnceBuildOnceEvenAfterAKilledBuildAndAChangedSourceIsBuiltAgain() throws Exception {
        Process gone = new ProcessBuilder("true").start().onExit().join();
        Path builds = Files.createDirectories(checkout.resolve("target/builds"));
        Files.createSymbolicLink(builds.resolve("lock"), Path.of(Long.toString(gone.pid())));

        List<Process> starts = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            starts.add(start("member add 'Zoé " + i + "' --format json"));
        }
        for (Process start : starts) {
            assertThat(new String(start.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("{")
                    .contains("Zoé");
        }
        assertThat(Api.each(owner.call("members.list").path("members"), "name")).contains("Zoé 0", "Zoé 1", "Zoé 2");
        assertThat(home.resolve("builds")).hasContent("built");
        Path build =
                builds.resolve(Files.readAllLines(builds.resolve("current")).getFirst());
        assertThat(build.resolve("client.aot")).isNotEmptyFile();
        assertThat(build.resolve("hub.aot")).isNotEmptyFile();
        for (String log : List.of("client.log", "hub.log")) {
            assertThat(builds.resolve(log)).content().doesNotContain("ropewalk: ", "Exception in");
        }
        assertThat(new String(start("update").getInputStream().readAllBytes(), UTF_8))
                .contains("`git pull` in " + checkout);

        Files.createFile(checkout.resolve("src/main/broken"));
        Process stale = start("--version");
        assertThat(stale.getInputStream().readAllBytes()).isEmpty();
        assertThat(stale.waitFor()).isEqualTo(1);
        assertThat(home.resolve("builds")).hasContent("built\nbuilt");
        assertThat(build.resolve("ropewalk.jar")).hasSameBinaryContentAs(Jar.FILE);
    }

    private Process start(String arguments) throws IOException {
        // Through a script, since this JVM's own locale may be unable to pass an accent.
        Path script = Files.writeString(Files.createTempFile(home, "run", ".sh"), "exec ropewalk " + arguments);
        return local().with("LC_ALL", "C")
                .with("JAVA_HOME", System.getProperty("java.home"))
                .with("PATH", home.resolve("bin") + ":" + System.getenv("PATH"))
                .command()
                .command("sh", script.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }
}
