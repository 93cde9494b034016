package dev.ropewalk.cli;

import dev.ropewalk.client.Failures;
import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Io;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "update",
        description = "Update this install from the archive or git repository that it came from.",
        footerHeading = Main.EXAMPLES,
        footer = {"  ropewalk update", "  ropewalk update ~/Downloads/ropewalk-0.2.0-linux-x86_64.tar.gz"})
final class UpdateCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "SOURCE", description = "Another archive or git URL, for now and later.")
    @Nullable
    String source;

    @Override
    public Integer call() throws InterruptedException {
        String folder = System.getProperty("ropewalk.root");
        if (folder == null) {
            throw Failures.misconfigured(
                    "This is the plain jar, which cannot update itself.",
                    "Replace it with a newer one: in a checkout, `git pull && ./ropewalk --version` builds target/ropewalk.jar.");
        }
        Path root = Path.of(folder);
        Path installer = root.resolve("scripts/install");
        if (Files.exists(root.resolve("pom.xml"))) {
            Terminal.print("This is a source checkout. To update it, run `git pull` in " + root
                    + "; the next command then builds it again.");
            return ExitCode.DONE;
        }
        if (!Files.exists(root.resolve("installed"))) {
            throw Failures.misconfigured(
                    "This release was unpacked by hand, so it does not know where it came from.",
                    "Run `" + installer + " ARCHIVE --prefix DIR` for an install that does.");
        }
        if (!Files.isWritable(root)) {
            throw Failures.misconfigured(
                    "You may not change the install in " + note(root, "installed") + ".",
                    "Run `ropewalk update` as the user who installed it.");
        }
        var install = new ProcessBuilder(
                installer.toString(),
                source == null ? note(root, "source") : source,
                "--prefix",
                note(root, "installed"));
        return Io.unchecked(install.inheritIO()::start).waitFor();
    }

    /** A line that the installer left. */
    private static String note(Path root, String name) {
        return TextFiles.read(root.resolve(name)).lines().findFirst().orElse("");
    }
}
