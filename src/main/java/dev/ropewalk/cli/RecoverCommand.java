package dev.ropewalk.cli;

import dev.ropewalk.server.Recovery;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "recover",
        description =
                "On the hub's machine: replace the owner's key and print a sign-in link. With SQLite, stop the hub first.",
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk recover --data /var/lib/ropewalk")
final class RecoverCommand implements Callable<Integer> {
    @Mixin
    DataOption data = new DataOption();

    @Override
    public Integer call() {

        Path directory = data.directory();
        String link = Recovery.recover(directory, data.databaseUrl().orElse(null));
        Terminal.print(
                "The owner has a new key in " + directory.resolve("owner.key") + ", and is an admin of every project.\n"
                        + "Their old keys and sign-ins are revoked. Once the hub runs, this signs them in, once, within 15 minutes:\n  "
                        + link);
        return ExitCode.DONE;
    }
}
