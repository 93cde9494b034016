package dev.ropewalk.cli.hosts;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A program that runs a coding agent, and where it looks for servers and skills. */
enum Host {
    CODEX,
    CLAUDE_CODE,
    CURSOR,
    WINDSURF,
    GEMINI_CLI,
    KIRO,
    OPENCODE;

    /** The name of our server's entry and of our skill, in every host. */
    static final String NAME = "ropewalk";

    /** Whether a setting holds for all of a user's work or only in the current folder. */
    enum Scope {
        USER,
        PROJECT
    }

    /** The file with the host's servers, and the folder that holds its {@code skills}. */
    record Places(Path config, Path folder) {
        Path skill() {
            return folder.resolve("skills").resolve(NAME).resolve("SKILL.md");
        }

        private static Places within(Path folder, String config) {
            return new Places(folder.resolve(config), folder);
        }
    }

    static Host named(String name) {
        return Arrays.stream(values())
                .filter(host -> host.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Failures.misconfigured(
                        Texts.quote(name) + " is not a known host.", "Name one of " + Arrays.toString(values()) + "."));
    }

    /** Absent if the host has no settings of that scope. */
    Optional<Places> places(Scope scope, Environment env) {
        boolean user = scope == Scope.USER;
        Path root = user ? env.home() : Path.of("").toAbsolutePath();
        return Optional.ofNullable(
                switch (this) {
                    case CODEX ->
                        Places.within(
                                user ? env.folder("CODEX_HOME", ".codex") : root.resolve(".codex"), "config.toml");
                    case CLAUDE_CODE ->
                        user
                                ? new Places(
                                        env.folder("CLAUDE_CONFIG_DIR", "").resolve(".claude.json"),
                                        env.folder("CLAUDE_CONFIG_DIR", ".claude"))
                                : new Places(root.resolve(".mcp.json"), root.resolve(".claude"));
                    case CURSOR -> Places.within(root.resolve(".cursor"), "mcp.json");
                    case WINDSURF -> user ? Places.within(root.resolve(".codeium/windsurf"), "mcp_config.json") : null;
                    case GEMINI_CLI -> Places.within(root.resolve(".gemini"), "settings.json");
                    case KIRO -> Places.within(root.resolve(".kiro"), "settings/mcp.json");
                    case OPENCODE -> {
                        Path folder =
                                user ? env.folder("XDG_CONFIG_HOME", ".config").resolve("opencode") : root;
                        Path commented = folder.resolve("opencode.jsonc");
                        yield new Places(
                                Files.exists(commented) ? commented : folder.resolve("opencode.json"),
                                user ? folder : root.resolve(".opencode"));
                    }
                });
    }

    ConfigSyntax syntax() {
        return this == CODEX ? new TomlConfig() : new JsonConfig(this == OPENCODE ? "mcp" : "mcpServers");
    }

    /** How the host's JSON says "the value of this variable". */
    String reference(String variable) {
        return switch (this) {
            case CLAUDE_CODE -> "${" + variable + ":-}";
            case CURSOR, WINDSURF -> "${env:" + variable + "}";
            case OPENCODE -> "{env:" + variable + "}";
            case CODEX, GEMINI_CLI, KIRO -> "${" + variable + "}";
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
