package dev.ropewalk.cli;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Texts;
import dev.ropewalk.server.Hub;
import dev.ropewalk.server.Tls;
import java.io.Console;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the hub. It keeps its data in SQLite, or in the PostgreSQL of ROPEWALK_DATABASE_URL.",
        sortOptions = false,
        footerHeading = Main.EXAMPLES,
        footer = {"  ropewalk serve", "  ropewalk serve --host 0.0.0.0 --public-url https://hub.example.com"})
final class ServeCommand implements Callable<Integer> {
    private final Environment env = Environment.ofProcess();

    @Mixin
    DataOption data = new DataOption();

    @Option(names = "--port", paramLabel = "PORT", description = "Default 7420; 0 takes a free one (ROPEWALK_PORT).")
    @Nullable
    String port;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Default 127.0.0.1 (ROPEWALK_HOST).")
    @Nullable
    String host;

    @Option(names = "--public-url", paramLabel = "URL", description = "Where users reach it (ROPEWALK_PUBLIC_URL).")
    @Nullable
    String publicUrl;

    @Option(
            names = "--project",
            paramLabel = "KEY",
            description = "The first project. Default main (ROPEWALK_PROJECT).")
    @Nullable
    String project;

    @Option(
            names = "--rate-limit",
            paramLabel = "N",
            description = "Calls a second for each credential; 0 for no limit. Default " + Hub.DEFAULT_RATE_LIMIT
                    + " (ROPEWALK_RATE_LIMIT).")
    @Nullable
    String rateLimit;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "A PEM certificate chain (ROPEWALK_TLS_CERT).")
    @Nullable
    String tlsCert;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its PEM key (ROPEWALK_TLS_KEY).")
    @Nullable
    String tlsKey;

    @Option(
            names = "--log-calls",
            description = "Log every call, and not only those that the hub fails (ROPEWALK_LOG_CALLS=1).")
    boolean logCalls;

    @Override
    public Integer call() throws InterruptedException {
        if (logCalls
                || env.get("ROPEWALK_LOG_CALLS")
                        .filter(value -> !List.of("0", "false").contains(value))
                        .isPresent()) {
            System.setProperty("org.slf4j.simpleLogger.log.calls", "info");
        }
        Hub.Settings settings = settings();
        Hub hub = Hub.start(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            hub.close();
            // Being asked to stop is no failure, but the JVM would report it as 143.
            Runtime.getRuntime().halt(ExitCode.DONE);
        }));
        Terminal.print("""
                Ropewalk is serving at %1$s
                  MCP   %1$s/v1/projects/%2$s/mcp
                  Data  %3$s

                Next, in another terminal%4$s:
                  ropewalk task add "A first task"                 or: ropewalk import PATH
                  ropewalk configure agent-toolkit --host codex    connects an agent
                  ropewalk open                                    shows the Inspector""".formatted(
                        hub.url(),
                        hub.projectKey(),
                        settings.data(),
                        data.data == null ? "" : ", with ROPEWALK_DATA set to that folder"));
        // A link in a log would let whoever reads the log in.
        if (Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent()) {
            Terminal.print("Or sign in now; this link works once, for 15 minutes:\n  " + hub.ownerLink());
        }
        new CountDownLatch(1).await();
        return ExitCode.DONE;
    }

    private Hub.Settings settings() {
        return new Hub.Settings(
                data.directory(),
                env.given(host, "ROPEWALK_HOST").orElse("127.0.0.1"),
                number(port, "--port", "ROPEWALK_PORT", 65_535).orElse(7420),
                env.given(publicUrl, "ROPEWALK_PUBLIC_URL")
                        .map(text -> url(text, "The public URL", "https://hub.example.com"))
                        .orElse(null),
                env.given(project, "ROPEWALK_PROJECT").orElse("main"),
                data.databaseUrl().orElse(null),
                number(rateLimit, "--rate-limit", "ROPEWALK_RATE_LIMIT", 100_000_000)
                        .orElse(Hub.DEFAULT_RATE_LIMIT),
                null,
                tls(),
                mail());
    }

    private @Nullable Tls tls() {
        Optional<Path> certificate = env.given(tlsCert, "ROPEWALK_TLS_CERT").map(Path::of);
        Optional<Path> key = env.given(tlsKey, "ROPEWALK_TLS_KEY").map(Path::of);
        if (certificate.isPresent() != key.isPresent()) {
            throw Failures.misconfigured("TLS needs both a certificate and its key.", "Give --tls-cert and --tls-key.");
        }
        return certificate.map(chain -> new Tls(chain, key.orElseThrow())).orElse(null);
    }

    private Hub.@Nullable Mail mail() {
        return env.get("ROPEWALK_SMTP_URL")
                .map(server -> new Hub.Mail(
                        url(server, "ROPEWALK_SMTP_URL", "smtp://user:password@mail.example.com:587, percent-encoded"),
                        env.get("ROPEWALK_MAIL_FROM")
                                .orElseThrow(() -> Failures.misconfigured(
                                        "Mail needs a sender.", "Set ROPEWALK_MAIL_FROM to its address."))))
                .orElse(null);
    }

    private Optional<Integer> number(@Nullable String value, String flag, String variable, int most) {
        return env.given(value, variable).map(text -> {
            if (!text.matches("\\d{1,9}") || Integer.parseInt(text) > most) {
                throw Failures.misconfigured(
                        (value == null ? variable : flag) + " cannot be " + Texts.quote(text) + ".",
                        "Give a whole number from 0 to " + most + ".");
            }
            return Integer.parseInt(text);
        });
    }

    private static URI url(String text, String name, String example) {
        try {
            return URI.create(text);
        } catch (IllegalArgumentException _) {
            throw Failures.misconfigured(name + " is not a URL.", "Give one such as " + example + ".");
        }
    }
}
