package dev.ropewalk.inspector;

import dev.ropewalk.core.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** How one agent host is told of a remote server. The host then signs in by OAuth, so no snippet holds a secret. */
public record HostSnippet(String id, String name, String where, String snippet) {
    public static List<HostSnippet> all(String url) {
        return List.of(
                new HostSnippet(
                        "claude-code",
                        "Claude Code",
                        "In a terminal",
                        "claude mcp add --transport http ropewalk " + url + "\nclaude mcp login ropewalk"),
                new HostSnippet(
                        "codex",
                        "Codex",
                        "In a terminal",
                        "codex mcp add ropewalk --url " + url + "\ncodex mcp login ropewalk"),
                new HostSnippet(
                        "cursor",
                        "Cursor",
                        "~/.cursor/mcp.json",
                        json("mcpServers", Json.object().put("url", url))),
                new HostSnippet(
                        "gemini-cli",
                        "Gemini CLI",
                        "~/.gemini/settings.json",
                        json("mcpServers", Json.object().put("type", "http").put("url", url))),
                new HostSnippet(
                        "opencode",
                        "OpenCode",
                        "~/.config/opencode/opencode.json",
                        json("mcp", Json.object().put("type", "remote").put("url", url))),
                new HostSnippet(
                        "windsurf",
                        "Windsurf",
                        "~/.codeium/windsurf/mcp_config.json",
                        json("mcpServers", Json.object().put("serverUrl", url))),
                new HostSnippet(
                        "kiro",
                        "Kiro",
                        "~/.kiro/settings/mcp.json",
                        json("mcpServers", Json.object().put("url", url))));
    }

    private static String json(String section, ObjectNode server) {
        return Json.tree(Map.of(section, Map.of("ropewalk", server))).toPrettyString();
    }
}
