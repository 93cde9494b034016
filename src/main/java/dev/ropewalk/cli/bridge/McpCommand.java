package dev.ropewalk.cli.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Main;
import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Target;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.InstantSource;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "mcp",
        description = "Serve the hub's tools over stdio, for an agent's host to start.",
        footerHeading = Main.EXAMPLES,
        footer = {"  ropewalk mcp --profile work", "  ropewalk mcp --toolsets code --read-only"})
public final class McpCommand implements Callable<Integer> {
    @Option(names = "--toolsets", paramLabel = "LIST", description = "Offer only these: work,code,evals,teams.")
    @Nullable
    String toolsets;

    @Option(names = "--read-only", description = "Offer only the tools that change nothing.")
    boolean readOnly;

    @Option(names = "--project", paramLabel = "KEY", description = "The project (ROPEWALK_PROJECT).")
    @Nullable
    String project;

    @Option(names = "--profile", paramLabel = "NAME", description = "The login (ROPEWALK_PROFILE).")
    @Nullable
    String profile;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var query = new StringJoiner("&", "?", "").setEmptyValue("");
        if (toolsets != null) {
            query.add("toolsets=" + URLEncoder.encode(toolsets, UTF_8));
        }
        if (readOnly) {
            query.add("read_only=true");
        }
        // Found at the first request, so that a missing credential is told to the host as that request's error.
        var upstream = new Upstream(
                () -> Target.find(Environment.ofProcess(), profile, project, Target.User.AGENT), query.toString());
        new Bridge(upstream, InstantSource.system(), System.out).serve(System.in);
        return ExitCode.DONE;
    }
}
