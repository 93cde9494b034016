package dev.ropewalk.cli.hosts;

import dev.ropewalk.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How a host is told to reach the hub, and that in each host's own words. */
sealed interface ServerEntry {
    String KEY = "ROPEWALK_API_KEY";

    ObjectNode writtenFor(Host host);

    /**
     * The host starts the bridge.
     *
     * @param settings variables with fixed values, none of them secret
     * @param forwarded variables that the host passes on from its own environment
     */
    record Stdio(List<String> command, Map<String, String> settings, List<String> forwarded) implements ServerEntry {
        @Override
        public ObjectNode writtenFor(Host host) {
            ObjectNode entry = Json.object();
            Map<String, String> variables = new TreeMap<>(settings);
            if (host == Host.OPENCODE) {
                entry.put("type", "local").set("command", Json.tree(command));
            } else {
                entry.put("command", command.getFirst()).set("args", Json.tree(command.subList(1, command.size())));
            }
            if (host == Host.CODEX) {
                entry.set("env_vars", Json.tree(forwarded));
            } else {
                forwarded.forEach(name -> variables.put(name, host.reference(name)));
            }
            return variables.isEmpty() ? entry : entry.set(variablesField(host), Json.tree(variables));
        }
    }

    /** The host calls the hub itself: with the key in its environment, or else after its own OAuth login. */
    record Remote(String url, boolean withKey) implements ServerEntry {
        @Override
        public ObjectNode writtenFor(Host host) {
            ObjectNode entry = Json.object();
            switch (host) {
                case CLAUDE_CODE, GEMINI_CLI -> entry.put("type", "http");
                case OPENCODE -> entry.put("type", "remote");
                case CODEX, CURSOR, WINDSURF, KIRO -> {}
            }
            entry.put(urlField(host), url);
            if (withKey && host == Host.CODEX) {
                entry.put("bearer_token_env_var", KEY);
            } else if (withKey) {
                entry.putObject("headers").put("Authorization", "Bearer " + host.reference(KEY));
            }
            return withKey && host == Host.OPENCODE ? entry.put("oauth", false) : entry;
        }
    }

    /** The inverse of {@link #writtenFor}, for an entry that a person or the host may have edited since. */
    static ServerEntry read(Host host, JsonNode entry) {
        if (entry.has(urlField(host))) {
            return new Remote(
                    entry.path(urlField(host)).asString(""), entry.toString().contains(KEY));
        }
        List<String> command = words(entry.path("command"));
        command.addAll(words(entry.path("args")));
        List<String> forwarded = words(entry.path("env_vars"));
        Map<String, String> settings = new TreeMap<>();
        for (var variable : entry.path(variablesField(host)).properties()) {
            String value = variable.getValue().asString("");
            if (value.equals(host.reference(variable.getKey()))) {
                forwarded.add(variable.getKey());
            } else {
                settings.put(variable.getKey(), value);
            }
        }
        return new Stdio(command, settings, forwarded);
    }

    /** Whether {@code configure} could have written it, from this checkout or another. */
    default boolean looksLikeOurs() {
        return switch (this) {
            case Remote remote -> remote.url().matches("https?://[^/]+(/v1/projects/[^/]+)?/mcp(\\?.*)?");
            case Stdio stdio -> {
                int mcp = stdio.command().indexOf("mcp");
                yield mcp > 0 && stdio.command().get(mcp - 1).matches(".*/ropewalk(\\.jar)?");
            }
        };
    }

    private static List<String> words(JsonNode value) {
        List<String> words = new ArrayList<>();
        if (value.isString()) {
            words.add(value.asString());
        }
        value.forEach(word -> words.add(word.asString("")));
        return words;
    }

    private static String variablesField(Host host) {
        return host == Host.OPENCODE ? "environment" : "env";
    }

    private static String urlField(Host host) {
        return host == Host.WINDSURF ? "serverUrl" : "url";
    }
}
