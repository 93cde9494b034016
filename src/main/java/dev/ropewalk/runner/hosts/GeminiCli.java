package dev.ropewalk.runner.hosts;

import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code gemini}, which takes its servers only from a settings file. */
record GeminiCli() implements AgentHost {
    private static final String SETTINGS = "settings.json";

    @Override
    public String program() {
        return "gemini";
    }

    @Override
    public Invocation invocation(Errand errand) {
        var server = Map.of(
                "type",
                "http",
                "url",
                errand.mcpUrl(),
                "trust",
                true,
                "headers",
                Map.of("Authorization", "Bearer ${" + KEY + "}"));
        Path home = errand.scratch().resolve("gemini");
        mirror(
                errand.env().folder("GEMINI_CLI_HOME", "").resolve(".gemini"),
                home.resolve(".gemini"),
                Json.tree(server));
        List<String> words =
                new ArrayList<>(List.of("--output-format=stream-json", "--allowed-mcp-server-names=" + SERVER));
        if (!errand.toolsOnly()) {
            words.addAll(List.of("--approval-mode=auto_edit", "--allowed-tools=run_shell_command(git)"));
            Optional.ofNullable(errand.verify())
                    .ifPresent(verify -> words.add("--allowed-tools=run_shell_command(" + verify + ")"));
        }
        Optional.ofNullable(errand.model()).ifPresent(model -> words.add("--model=" + model));
        return new Invocation(words, Map.of("GEMINI_CLI_HOME", home.toString(), "GEMINI_CLI_TRUST_WORKSPACE", "true"));
    }

    @Override
    public void read(JsonNode event, Reading reading) {
        switch (event.path("type").asString("")) {
            case "tool_use" -> reading.call(event.path("tool_name").asString(""), event.path("parameters"));
            case "tool_result" -> reading.answer(event.path(event.has("error") ? "error" : "output"));
            case "result" -> {
                reading.use(
                        event.at("/stats/input_tokens").asLong(0),
                        event.at("/stats/output_tokens").asLong(0),
                        event.at("/stats/cost"));
                if (event.has("error")) {
                    reading.fail(event.at("/error/message"));
                }
                reading.finish();
            }
            default ->
                reading.say(event.path(event.path("role").asString("").equals("assistant") ? "content" : "message"));
        }
    }

    /** A folder like the user's own, with their sign-in and settings, but with the hub among its servers. */
    private static void mirror(Path own, Path copy, JsonNode server) {
        Path file = own.resolve(SETTINGS);
        ObjectNode settings = Files.exists(file)
                ? Json.MAPPER
                        .reader()
                        .with(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                        .readTree(TextFiles.read(file))
                        .asObject()
                : Json.object();
        settings.withObjectProperty("mcpServers").set(SERVER, server);
        TextFiles.replace(copy.resolve(SETTINGS), settings.toString());
        Folders.entries(own).stream()
                .filter(entry -> !entry.equals(file))
                .forEach(entry ->
                        Io.unchecked(() -> Files.createSymbolicLink(copy.resolve(entry.getFileName()), entry)));
    }
}
