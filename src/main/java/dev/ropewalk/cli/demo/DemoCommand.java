package dev.ropewalk.cli.demo;

import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Problem;
import dev.ropewalk.server.Hub;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Run a throwaway hub in which scripted agents work on the examples, until Ctrl-C.",
        sortOptions = false,
        footerHeading = Main.EXAMPLES,
        footer = {"  ropewalk demo", "  ropewalk demo --port 7421 --pace 2"})
public final class DemoCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "PORT", description = "Default: a free one.")
    int port;

    @Option(names = "--pace", paramLabel = "SECONDS", description = "Between an agent's steps, 0 to 60. Default 8.")
    int pace = 8;

    @Override
    public Integer call() {
        if (port < 0 || port > 65_535) {
            throw Failures.misconfigured("--port cannot be " + port + ".", "Give a number from 0 to 65535.");
        }
        if (pace < 0 || pace > 60) {
            throw Failures.misconfigured("--pace cannot be " + pace + ".", "Give a number from 0 to 60.");
        }
        var clock = new Pace(Duration.ofSeconds(pace));
        var cleared = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (cleared.getCount() > 0) {
                clock.stop();
                Pace.await(cleared, Duration.ofMinutes(1));
                Runtime.getRuntime().halt(ExitCode.DONE);
            }
        }));
        Path folder = Io.unchecked(() -> Folders.temporary("demo").toRealPath());
        try {
            play(folder, clock);
        } catch (Problem problem) {
            if (!clock.wasStopped()) {
                throw problem;
            }
        } finally {
            Folders.delete(folder);
            cleared.countDown();
        }
        return ExitCode.DONE;
    }

    private void play(Path folder, Pace clock) {
        Path data = folder.resolve("hub");
        var settings =
                new Hub.Settings(data, "127.0.0.1", port, null, Stage.PROJECT, null, Hub.DEFAULT_RATE_LIMIT, null);
        try (Hub hub = Hub.start(settings);
                var stage = new Stage(Desk.ofOwner(folder, data), clock)) {
            Terminal.note("Setting up the examples, in " + folder);
            stage.open();
            Terminal.print("""
                    The demo is serving at %s
                    Sign in with this link, which works once, for 15 minutes:
                      %s
                    Answer the question or approve a delivery, and the agents go on from there.
                    In another terminal, this points commands here; `ropewalk open` then gives a new link:
                      export ROPEWALK_DATA=%s ROPEWALK_API_BASE=%1$s/v1
                    Ctrl-C stops it and deletes its data.""".formatted(hub.url(), hub.ownerLink(), data));
            stage.run();
        }
    }
}
