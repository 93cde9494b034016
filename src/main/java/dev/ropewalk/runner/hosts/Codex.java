package dev.ropewalk.runner.hosts;

import dev.ropewalk.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** {@code codex exec}, in its own sandbox. */
record Codex() implements AgentHost {
    @Override
    public String program() {
        return "codex";
    }

    @Override
    public Invocation invocation(Errand errand) {
        List<String> words = new ArrayList<>(
                List.of("exec", "--json", "--skip-git-repo-check", "--config=approval_policy=\"never\""));
        words.add(
                "--config=mcp_servers.%s={url=%s,bearer_token_env_var=\"%s\",required=true,default_tools_approval_mode=\"approve\"}"
                        .formatted(SERVER, Json.text(errand.mcpUrl()), KEY));
        if (errand.toolsOnly()) {
            words.addAll(List.of(
                    "--sandbox=read-only", "--config=features.shell_tool=false", "--config=web_search=\"disabled\""));
        } else {
            words.add("--sandbox=workspace-write");
            errand.gitFolders().forEach(folder -> words.add("--add-dir=" + folder));
        }
        Optional.ofNullable(errand.model()).ifPresent(model -> words.add("--model=" + model));
        Optional.ofNullable(errand.effort())
                .ifPresent(effort -> words.add("--config=model_reasoning_effort=" + Json.text(effort)));
        return new Invocation(words, Map.of());
    }

    @Override
    public void read(JsonNode event, Reading reading) {
        switch (event.path("type").asString("")) {
            case "item.completed" -> item(event.path("item"), reading);
            case "turn.completed" -> {
                reading.use(
                        event.at("/usage/input_tokens").asLong(0),
                        event.at("/usage/output_tokens").asLong(0),
                        event.at("/usage/cost"));
                reading.finish();
            }
            case "turn.failed" -> {
                reading.fail(event.at("/error/message"));
                reading.finish();
            }
            default -> reading.say(event.path("message"));
        }
    }

    private static void item(JsonNode item, Reading reading) {
        switch (item.path("type").asString("")) {
            case "command_execution" -> {
                reading.call("shell", item.path("command"));
                reading.answer(item.path("aggregated_output"));
            }
            case "mcp_tool_call" -> {
                reading.call(item.path("tool").asString(""), item.path("arguments"));
                reading.answer(item.hasNonNull("error") ? item.path("error") : item.at("/result/content/0/text"));
            }
            case "file_change" -> reading.call("edit", item.path("changes"));
            default -> reading.say(item.path(item.has("text") ? "text" : "message"));
        }
    }
}
