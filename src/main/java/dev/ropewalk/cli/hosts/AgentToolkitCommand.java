package dev.ropewalk.cli.hosts;

import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Choice;
import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "agent-toolkit",
        description = "Add the hub's MCP server, and a skill that teaches the work loop, to an agent's host.",
        sortOptions = false,
        footerHeading = Main.EXAMPLES,
        footer = {
            "  ropewalk configure agent-toolkit --host claude-code --dry-run",
            "  ropewalk configure agent-toolkit --host codex --profile work",
            "  ropewalk configure agent-toolkit --host cursor --scope project --transport http"
        })
final class AgentToolkitCommand implements Callable<Integer> {
    enum Transport {
        STDIO,
        HTTP
    }

    @Option(
            names = "--host",
            required = true,
            paramLabel = "HOST",
            description = "codex, claude-code, cursor, windsurf, gemini-cli, kiro or opencode.")
    String hostName = "";

    @Option(
            names = "--scope",
            paramLabel = "user|project",
            description = "For all your work (default), or this folder.")
    Host.Scope scope = Host.Scope.USER;

    @Option(
            names = "--transport",
            paramLabel = "stdio|http",
            description = "Through the bridge (default), which renews leases, or straight to the hub.")
    Transport transport = Transport.STDIO;

    @Option(names = "--profile", paramLabel = "NAME", description = "The login that the agent works under.")
    @Nullable
    String profile;

    @Option(names = "--project", paramLabel = "KEY", description = "The project that the agent works in.")
    @Nullable
    String project;

    @Option(names = "--dry-run", description = "Show the changes as a diff, and make none.")
    boolean dryRun;

    @Option(names = "--remove", description = "Take the server and the skill out again.")
    boolean remove;

    @Override
    public Integer call() {
        Environment env = Environment.ofProcess();
        Host host = Host.named(hostName);
        Host.Places places = host.places(scope, env)
                .orElseThrow(() -> Failures.misconfigured(
                        host + " has no settings for one project.", "Leave out --scope project."));
        var config = new HostConfig(host, places.config());
        if (remove) {
            carryOut(config.remove(), Skill.remove(places.skill()));
            return ExitCode.DONE;
        }
        var access = new AgentAccess(new Choice(env, profile, project), host);
        // Both edits are planned before a key is minted or a file written, so a refusal leaves nothing half done.
        Edit server = config.add(transport == Transport.STDIO ? access.throughBridge() : access.direct());
        Edit skill = Skill.install(places.skill());
        if (!dryRun && transport == Transport.STDIO) {
            access.provideKey();
        }
        carryOut(server, skill);
        if (!dryRun) {
            Terminal.note(access.advice(transport == Transport.STDIO));
        }
        return ExitCode.DONE;
    }

    private void carryOut(Edit... planned) {
        List<Edit> edits = Stream.of(planned).filter(Edit::changesAnything).toList();
        for (Edit edit : edits) {
            if (!dryRun) {
                edit.apply();
            }
            Terminal.print(dryRun ? edit.diff() : (edit.after().isEmpty() ? "Removed " : "Wrote ") + edit.file());
        }
        if (edits.isEmpty()) {
            Terminal.note("No file needs a change.");
        }
    }
}
