package dev.ropewalk.runner.hosts;

import dev.ropewalk.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code opencode run}, under the permissions of the user's own configuration. */
record OpenCode() implements AgentHost {
    @Override
    public String program() {
        return "opencode";
    }

    @Override
    public Invocation invocation(Errand errand) {
        var server = Map.of(
                "type",
                "remote",
                "url",
                errand.mcpUrl(),
                "oauth",
                false,
                "headers",
                Map.of("Authorization", "Bearer {env:" + KEY + "}"));
        ObjectNode config = Json.object().set("mcp", Json.tree(Map.of(SERVER, server)));
        if (errand.toolsOnly()) {
            config.putObject("permission").put("*", "deny").put(SERVER + "_*", "allow");
        }
        List<String> words = new ArrayList<>(List.of("run", "--format=json"));
        Optional.ofNullable(errand.model()).ifPresent(model -> words.add("--model=" + model));
        Optional.ofNullable(errand.effort()).ifPresent(effort -> words.add("--variant=" + effort));
        return new Invocation(words, Map.of("OPENCODE_CONFIG_CONTENT", config.toString()));
    }

    @Override
    public void read(JsonNode event, Reading reading) {
        JsonNode part = event.path("part");
        switch (event.path("type").asString("")) {
            case "tool_use" -> {
                reading.call(part.path("tool").asString(""), part.at("/state/input"));
                reading.answer(part.at(part.path("state").has("error") ? "/state/error" : "/state/output"));
            }
            case "step_finish" ->
                reading.use(
                        part.at("/tokens/input").asLong(0),
                        part.at("/tokens/output").asLong(0),
                        part.path("cost"));
            case "error" -> reading.fail(event.path("error"));
            default -> reading.say(part.path("text"));
        }
    }
}
