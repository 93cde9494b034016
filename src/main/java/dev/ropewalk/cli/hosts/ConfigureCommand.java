package dev.ropewalk.cli.hosts;

import dev.ropewalk.cli.Main;
import picocli.CommandLine.Command;

@Command(
        name = "configure",
        description = "Connect a coding agent to the hub.",
        subcommands = AgentToolkitCommand.class,
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk configure agent-toolkit --host codex")
public final class ConfigureCommand {}
