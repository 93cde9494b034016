package dev.ropewalk.runner.hosts;

import dev.ropewalk.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** {@code claude -p}, which refuses whatever it would have asked a person about. */
record ClaudeCode() implements AgentHost {
    @Override
    public String program() {
        return "claude";
    }

    @Override
    public Invocation invocation(Errand errand) {
        var server = Map.of(
                "type", "http", "url", errand.mcpUrl(), "headers", Map.of("Authorization", "Bearer ${" + KEY + "}"));
        List<String> words =
                new ArrayList<>(List.of("-p", "--output-format=stream-json", "--verbose", "--strict-mcp-config"));
        words.add("--mcp-config=" + Json.text(Map.of("mcpServers", Map.of(SERVER, server))));
        words.add("--allowedTools=mcp__" + SERVER);
        if (errand.toolsOnly()) {
            words.add("--tools=");
        } else {
            words.addAll(List.of(
                    "--permission-mode=acceptEdits",
                    "--allowedTools=Bash(git:*)",
                    "--disallowedTools=Bash(git push:*)"));
            Optional.ofNullable(errand.verify()).ifPresent(verify -> words.add("--allowedTools=Bash(" + verify + ")"));
        }
        Optional.ofNullable(errand.model()).ifPresent(model -> words.add("--model=" + model));
        Optional.ofNullable(errand.effort()).ifPresent(effort -> words.add("--effort=" + effort));
        return new Invocation(words, Map.of("ENABLE_TOOL_SEARCH", "false"));
    }

    @Override
    public void read(JsonNode event, Reading reading) {
        for (JsonNode block : event.at("/message/content")) {
            switch (block.path("type").asString("")) {
                case "tool_use" -> reading.call(block.path("name").asString(""), block.path("input"));
                case "tool_result" -> reading.answer(block.path("content"));
                default -> reading.say(block.path("text"));
            }
        }
        if (event.path("type").asString("").equals("result")) {
            JsonNode usage = event.path("usage");
            long input = Stream.of("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
                    .mapToLong(name -> usage.path(name).asLong(0))
                    .sum();
            reading.use(input, usage.path("output_tokens").asLong(0), event.path("total_cost_usd"));
            if (event.path("is_error").asBoolean(false)) {
                reading.fail(event.path(event.has("result") ? "result" : "subtype"));
            }
            reading.finish();
        }
    }
}
