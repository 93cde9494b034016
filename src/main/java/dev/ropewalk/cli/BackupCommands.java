package dev.ropewalk.cli;

import dev.ropewalk.client.Failures;
import dev.ropewalk.server.Backups;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Commands that copy a whole hub, on its own machine. */
final class BackupCommands {
    private BackupCommands() {}

    @Command(
            name = "backup",
            description = "Copy a SQLite hub into one file, while it serves.",
            footerHeading = Main.EXAMPLES,
            footer = "  ropewalk backup --out hub-$(date +%%F).db")
    static final class Backup implements Callable<Integer> {
        @Mixin
        DataOption data = new DataOption();

        @Option(names = "--out", paramLabel = "FILE", required = true, description = "A new file.")
        Path out = Path.of("");

        @Override
        public Integer call() {
            if (data.databaseUrl().isPresent()) {
                throw Failures.misconfigured(
                        "This hub is on PostgreSQL.",
                        "Back it up with: pg_dump --format=custom --file=FILE \"$ROPEWALK_DATABASE_URL\"");
            }
            Backups.backup(data.directory(), out);
            Terminal.print("Wrote " + out + ".");
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "restore",
            description =
                    "Make a hub from a backup, in an empty place. Every session ends, and fences go on above any that were issued.",
            footerHeading = Main.EXAMPLES,
            footer = {
                "  ropewalk restore --data /var/lib/ropewalk hub.db",
                "  ropewalk restore --finish    # on PostgreSQL, after pg_restore"
            })
    static final class Restore implements Callable<Integer> {
        @Mixin
        DataOption data = new DataOption();

        @Option(names = "--finish", description = "Finish a restore of ROPEWALK_DATABASE_URL, before any node starts.")
        boolean finish;

        @Parameters(paramLabel = "FILE", arity = "0..1", description = "What `ropewalk backup` wrote.")
        @Nullable
        Path file;

        @Override
        public Integer call() {
            if (finish && file == null && data.databaseUrl().isPresent()) {
                Backups.finish(data.directory(), data.databaseUrl().get());
            } else if (!finish && file != null && data.databaseUrl().isEmpty()) {
                Backups.restore(data.directory(), file);
            } else {
                throw Failures.misconfigured(
                        "A restore is either of a FILE into SQLite, or of PostgreSQL.",
                        "Give FILE, without ROPEWALK_DATABASE_URL; or run pg_restore, set that variable and give --finish.");
            }
            Terminal.print(
                    "Restored, with a new owner's key in " + data.directory().resolve("owner.key") + ".\n"
                            + "Keys that were revoked since the backup work again: revoke them once more.");
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "migrate",
            description = "Copy a stopped SQLite hub, whole, into an empty PostgreSQL database.",
            footerHeading = Main.EXAMPLES,
            footer = "  ropewalk migrate --to postgresql://ropewalk:password@db.example.com/ropewalk")
    static final class Migrate implements Callable<Integer> {
        @Mixin
        DataOption data = new DataOption();

        @Option(names = "--to", paramLabel = "URL", required = true, description = "The PostgreSQL database.")
        String to = "";

        @Override
        public Integer call() {
            long rows = Backups.migrate(data.directory(), to);
            Terminal.print("Copied " + rows + " rows. Set ROPEWALK_DATABASE_URL to that database, and start the hub.");
            return ExitCode.DONE;
        }
    }
}
