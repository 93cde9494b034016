package dev.ropewalk.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ropewalk.cli.ThisProgram;
import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Choice;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.Http;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Target;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Lists the tools in the way that a host's entry would. A cloned repository can bring an entry of its own, so nothing
 * but this program is ever started, and no key is sent to another hub.
 */
record HostProbe(Choice choice, Host host, Duration timeout) {
    private static final byte[] LIST = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n".getBytes(UTF_8);
    private static final List<String> SETTINGS =
            List.of("ROPEWALK_API_BASE", "ROPEWALK_PROFILE", "ROPEWALK_PROJECT", ServerEntry.KEY, "XDG_CONFIG_HOME");

    String probe(ServerEntry entry) {
        return switch (entry) {
            case ServerEntry.Stdio stdio -> bridge(stdio);
            case ServerEntry.Remote(String url, boolean withKey) -> {
                if (!choice.base().holds(url)) {
                    throw outdated("It calls " + url + ", which is not the hub at "
                            + choice.base().root() + ".");
                }
                if (withKey && choice.key().isEmpty()) {
                    throw Failures.signedOut("It sends ROPEWALK_API_KEY, which is unset.", "Set it to an agent key.");
                }
                String path = url.substring(choice.base().root().length());
                yield listTools(new HubClient(choice.target(Target.User.PERSON), timeout), path)
                        + (withKey ? "" : " to you; the host signs in by itself");
            }
        };
    }

    static String listTools(HubClient hub, String path) {
        Http.Reply reply = hub.exchange(path, Map.of("Accept", "application/json, text/event-stream"), LIST);
        if (!reply.json().has("jsonrpc")) {
            throw hub.problem(reply);
        }
        return toolsIn(reply.json());
    }

    private String bridge(ServerEntry.Stdio entry) {
        List<String> ours =
                Stream.concat(ThisProgram.command().stream(), Stream.of("mcp")).toList();
        if (!entry.command().stream().limit(ours.size()).toList().equals(ours)) {
            throw outdated("It starts `" + String.join(" ", entry.command()) + "`, which is not this program.");
        }
        String base = entry.settings().get("ROPEWALK_API_BASE");
        if (base != null && !ApiBase.parse(base).equals(choice.base())) {
            throw outdated("It calls " + base + ", which is not the hub at " + choice.base() + ".");
        }
        var builder = new ProcessBuilder(entry.command()).redirectError(ProcessBuilder.Redirect.DISCARD);
        // The least that any host passes on.
        Map<String, String> variables = builder.environment();
        variables
                .keySet()
                .removeIf(name -> !name.equals("HOME")
                        && !name.equals("PATH")
                        && !entry.forwarded().contains(name));
        SETTINGS.stream()
                .filter(entry.settings()::containsKey)
                .forEach(name -> variables.put(name, entry.settings().get(name)));
        try {
            Process process = builder.start();
            var _ = process.onExit()
                    .orTimeout(timeout.toMillis(), MILLISECONDS)
                    .whenComplete((_, _) -> process.destroy());
            try (var in = process.getOutputStream()) {
                in.write(LIST);
                in.flush();
                String line = process.inputReader(UTF_8).readLine();
                if (line == null) {
                    throw outdated("`" + String.join(" ", entry.command()) + "` ended without an answer.");
                }
                return toolsIn(Json.MAPPER.readTree(line));
            }
        } catch (IOException e) {
            throw outdated("Its command does not start: " + e.getMessage() + ".");
        }
    }

    private static String toolsIn(JsonNode reply) {
        if (reply.has("error")) {
            throw Problem.invalid(
                    reply.at("/error/message").asString(),
                    "Mend that, or run `ropewalk configure agent-toolkit --host HOST` with --remove, then without.");
        }
        return "lists " + reply.at("/result/tools").size() + " tools";
    }

    private Problem outdated(String fault) {
        return Problem.invalid(
                fault, "Run `ropewalk configure agent-toolkit --host " + host + "` with --remove, then without.");
    }
}
