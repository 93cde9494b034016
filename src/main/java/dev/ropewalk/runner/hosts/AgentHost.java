package dev.ropewalk.runner.hosts;

import dev.ropewalk.client.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One kind of agent program. */
public sealed interface AgentHost permits ClaudeCode, Codex, GeminiCli, OpenCode, AnyCommand {
    /** What the hub is called among an agent's MCP servers. It must not clash with the user's own entry for it. */
    String SERVER = "hub";

    String KEY = "ROPEWALK_API_KEY";

    Map<String, AgentHost> BUILT_IN = Map.of(
            "claude-code",
            new ClaudeCode(),
            "codex",
            new Codex(),
            "gemini-cli",
            new GeminiCli(),
            "opencode",
            new OpenCode());

    /**
     * What an agent is started for. The prompt goes to its stdin, and the key into its environment.
     *
     * @param toolsOnly whether it gets the hub's tools and nothing else
     * @param gitFolders what git writes outside the worktree
     * @param scratch a folder for files that last as long as the attempt
     */
    record Errand(
            String mcpUrl,
            @Nullable String model,
            @Nullable String effort,
            @Nullable String verify,
            boolean toolsOnly,
            List<Path> gitFolders,
            Path scratch,
            Environment env) {}

    /** What follows the program on its command line, and what it needs in its environment. */
    record Invocation(List<String> arguments, Map<String, String> variables) {}

    /** The program's usual name. */
    String program();

    Invocation invocation(Errand errand);

    /** Interprets one event of its output. */
    void read(JsonNode event, Reading reading);
}
