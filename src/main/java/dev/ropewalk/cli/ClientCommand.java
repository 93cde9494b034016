package dev.ropewalk.cli;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.core.Json;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A command that calls a hub. A subclass adds its own options and does its work in {@link #run}. */
@Command(footerHeading = Main.EXAMPLES, sortOptions = false, abbreviateSynopsis = true)
public abstract class ClientCommand implements Callable<Integer> {
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(10);

    /** How a result is printed. */
    public enum Format {
        HUMAN,
        JSON
    }

    protected final Environment env = Environment.ofProcess();

    @Option(names = "--project", paramLabel = "KEY", order = 100, description = "The project (ROPEWALK_PROJECT).")
    protected @Nullable String project;

    @Option(names = "--profile", paramLabel = "NAME", order = 101, description = "The login (ROPEWALK_PROFILE).")
    protected @Nullable String profile;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            order = 102,
            description = "How long to wait for each call: 30s, 5m. Default 2m, at most 10m.")
    protected Duration timeout = Duration.ofMinutes(2);

    @Option(names = "--format", paramLabel = "human|json", order = 103, description = "How to print the result.")
    protected Format format = Format.HUMAN;

    /** Does the work. A refusal is a {@link dev.ropewalk.core.Problem}, from which the exit code follows. */
    protected abstract void run(HubClient hub);

    @Override
    public Integer call() {
        run(connect());
        return ExitCode.DONE;
    }

    protected HubClient connect() {
        return new HubClient(Target.find(env, profile, project, Target.User.PERSON), timeout);
    }

    /** Prints the result as JSON if that was asked for, and otherwise for people. */
    protected void show(JsonNode result, Consumer<JsonNode> forPeople) {
        if (wantsJson()) {
            Terminal.json(result);
        } else {
            forPeople.accept(result);
        }
    }

    protected boolean wantsJson() {
        return format == Format.JSON;
    }

    /** An operation's arguments from names and values in turn, less those whose value is absent. */
    protected static ObjectNode arguments(@Nullable Object... namesAndValues) {
        return Json.fields(namesAndValues);
    }

    static Duration timeout(String text) {
        Matcher time = Pattern.compile("(\\d{1,6})(ms|s|m|)").matcher(text);
        if (time.matches()) {
            long count = Long.parseLong(time.group(1));
            Duration timeout = switch (time.group(2)) {
                case "ms" -> Duration.ofMillis(count);
                case "m" -> Duration.ofMinutes(count);
                default -> Duration.ofSeconds(count);
            };
            if (timeout.isPositive() && timeout.compareTo(LONGEST_TIMEOUT) <= 0) {
                return timeout;
            }
        }
        throw new TypeConversionException("give a time such as 30s or 5m, of at most 10m");
    }
}
