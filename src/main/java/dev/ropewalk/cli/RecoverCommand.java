package dev.ropewalk.cli;

import dev.ropewalk.client.Environment;
import dev.ropewalk.server.Recovery;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "recover",
        description =
                "On the hub's machine: replace the owner's key and print a sign-in link. With SQLite, stop the hub first.",
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk recover --data /var/lib/ropewalk")
final class RecoverCommand implements Callable<Integer> {
    @Option(names = "--data", paramLabel = "DIR", description = "Default ~/.local/share/ropewalk (ROPEWALK_DATA).")
    @Nullable
    String data;

    @Override
    public Integer call() {
        Environment env = Environment.ofProcess();
        Path directory = env.given(data, "ROPEWALK_DATA")
                .map(Path::of)
                .orElseGet(env::dataDirectory)
                .toAbsolutePath();
        String link =
                Recovery.recover(directory, env.get("ROPEWALK_DATABASE_URL").orElse(null));
        Terminal.print(
                "The owner has a new key in " + directory.resolve("owner.key") + ", and is an admin of every project.\n"
                        + "Their old keys and sign-ins are revoked. Once the hub runs, this signs them in, once, within 15 minutes:\n  "
                        + link);
        return ExitCode.DONE;
    }
}
