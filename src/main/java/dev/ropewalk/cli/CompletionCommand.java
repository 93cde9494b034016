package dev.ropewalk.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh.",
        footerHeading = Main.EXAMPLES,
        footer = "  source <(ropewalk completion)")
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        System.out.print(AutoComplete.bash("ropewalk", Main.commandLine("")));
    }
}
