package dev.ropewalk.cli.teams;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.runner.RunnerFile;
import dev.ropewalk.runner.Supervisor;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "runner",
        description = "Start teams' agents on this machine, each in a git worktree of its own, until Ctrl-C.",
        footer = {"  ropewalk runner --repo ~/src/shop", "  ropewalk runner --repo . --config ~/runner.toml"})
public final class RunnerCommand extends ClientCommand {
    @Option(names = "--repo", paramLabel = "DIR", description = "The git checkout. Default: the current folder.")
    Path repo = Path.of("");

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Default: runner.toml in the checkout, if it has one.")
    @Nullable
    Path config;

    @Override
    protected void run(HubClient hub) {
        Path checkout = repo.toAbsolutePath().normalize();
        Path usual = checkout.resolve("runner.toml");
        RunnerFile file = RunnerFile.read(config == null && Files.exists(usual) ? usual : config, env);
        if (timeout.toSeconds() < 30) {
            throw Failures.misconfigured(
                    "A runner's calls wait for up to 20 seconds.", "Give a --timeout of 30s or more.");
        }
        try (var supervisor = new Supervisor(hub, env, checkout, file, Terminal::note)) {
            Runtime.getRuntime().addShutdownHook(new Thread(supervisor::close));
            supervisor.run();
        }
    }
}
