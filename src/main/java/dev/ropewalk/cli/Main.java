package dev.ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.cli.account.LoginCommand;
import dev.ropewalk.cli.account.LogoutCommand;
import dev.ropewalk.cli.account.OpenCommand;
import dev.ropewalk.cli.account.StatusCommand;
import dev.ropewalk.cli.account.SwitchCommand;
import dev.ropewalk.cli.admin.KeyCommands;
import dev.ropewalk.cli.admin.MemberCommands;
import dev.ropewalk.cli.admin.ProjectCommands;
import dev.ropewalk.cli.bridge.McpCommand;
import dev.ropewalk.cli.demo.DemoCommand;
import dev.ropewalk.cli.evals.EvalCommands;
import dev.ropewalk.cli.evals.HarnessCommands;
import dev.ropewalk.cli.evals.RunCommands;
import dev.ropewalk.cli.hosts.ConfigureCommand;
import dev.ropewalk.cli.hosts.DoctorCommand;
import dev.ropewalk.cli.teams.RunnerCommand;
import dev.ropewalk.cli.teams.TeamCommands;
import dev.ropewalk.cli.work.ExportCommand;
import dev.ropewalk.cli.work.ImportCommand;
import dev.ropewalk.cli.work.ReviewCommands;
import dev.ropewalk.cli.work.TaskCommands;
import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Version;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code ropewalk} command. */
@Command(
        name = "ropewalk",
        description = "A hub that coding agents join over MCP.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = Main.EXAMPLES,
        footer = {
            "  ropewalk demo",
            "  ropewalk serve",
            "  ropewalk import examples/shortener",
            "  ropewalk configure agent-toolkit --host codex",
            "",
            "Exit codes: 0 done, 1 refused or failed, 2 wrong usage or settings, 3 not authorized,",
            "4 timed out, cancelled or hub unreachable."
        })
public final class Main {
    /** The heading above the examples that end each command's help. */
    public static final String EXAMPLES = "%nExamples:%n";

    /** In the order of the help. */
    private static final List<Class<?>> COMMANDS = List.of(
            ServeCommand.class,
            DemoCommand.class,
            BackupCommands.Backup.class,
            BackupCommands.Restore.class,
            BackupCommands.Migrate.class,
            RecoverCommand.class,
            TaskCommands.class,
            ReviewCommands.class,
            ImportCommand.class,
            ExportCommand.class,
            PushCommand.class,
            CodeCommand.class,
            EvalCommands.class,
            RunCommands.class,
            HarnessCommands.class,
            TeamCommands.class,
            RunnerCommand.class,
            MemberCommands.class,
            KeyCommands.class,
            ProjectCommands.class,
            OpenCommand.class,
            ConfigureCommand.class,
            McpCommand.class,
            DoctorCommand.class,
            LoginCommand.class,
            StatusCommand.class,
            SwitchCommand.class,
            LogoutCommand.class,
            UpdateCommand.class,
            CompletionCommand.class,
            CallCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    public static void main(String[] arguments) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        // Ctrl-C has an exit code of its own, except for the commands whose ordinary end it is.
        var cancellable = new AtomicBoolean(
                arguments.length > 0 && !List.of("serve", "demo", "runner").contains(arguments[0]));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (cancellable.get()) {
                Runtime.getRuntime().halt(ExitCode.TIMED_OUT);
            }
        }));
        int exitCode;
        try {
            exitCode = run(arguments);
        } finally {
            cancellable.set(false);
        }
        System.exit(exitCode);
    }

    static int run(String... arguments) {
        return commandLine(arguments.length == 0 ? "" : arguments[0]).execute(arguments);
    }

    /** Reading a command's options costs milliseconds, so only the one that is named is read; else all of them. */
    public static CommandLine commandLine(String name) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> isCalled(command.getAnnotation(Command.class), name))
                .toList();
        var root = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(root::addSubcommand);
        root.getCommandSpec().version("ropewalk " + Version.CURRENT);
        return root.setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, ClientCommand::timeout)
                .setParameterExceptionHandler((mistake, _) -> misused(mistake))
                .setExecutionExceptionHandler((failure, command, _) -> failed(failure, command));
    }

    private static boolean isCalled(Command command, String name) {
        return command.name().equals(name) || List.of(command.aliases()).contains(name);
    }

    private static int misused(ParameterException mistake) {
        System.err.println("ropewalk: " + Terminal.line(String.valueOf(mistake.getMessage())));
        UnmatchedArgumentException.printSuggestions(
                mistake, mistake.getCommandLine().getErr());
        if (!mistake.getCommandLine().getSubcommands().isEmpty() && !(mistake instanceof UnmatchedArgumentException)) {
            mistake.getCommandLine().usage(System.err);
            return ExitCode.MISUSED;
        }
        System.err.println("See `" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
        return ExitCode.MISUSED;
    }

    private static int failed(Exception failure, CommandLine command) throws Exception {
        Problem problem = switch (failure) {
            case Problem refusal -> refusal;
            case UncheckedIOException e
            when e.getCause() instanceof FileSystemException cause && cause.getFile() != null ->
                Failures.file("use", Path.of(cause.getFile()), cause);
            default -> throw failure;
        };
        Terminal.problem(problem, command.getCommandSpec());
        return ExitCode.of(problem);
    }
}
