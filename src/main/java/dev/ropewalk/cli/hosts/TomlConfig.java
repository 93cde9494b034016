package dev.ropewalk.cli.hosts;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Codex's TOML. Our entry is a table at the end of the file. */
record TomlConfig() implements ConfigSyntax {
    private static final TomlMapper TOML = new TomlMapper();

    private static final Pattern OUR_HEADER = Pattern.compile("\\[mcp_servers\\.\"?" + Host.NAME + "\"?[.\\]]");

    @Override
    public String servers() {
        return "mcp_servers";
    }

    @Override
    public JsonNode parse(String text) {
        return TOML.readTree(text);
    }

    @Override
    public String with(String text, ObjectNode entry, String eol) {
        return text + (text.isEmpty() ? "" : eol) + "[" + servers() + "." + Host.NAME + "]" + eol + pairs(entry, eol)
                + eol;
    }

    @Override
    public String without(String text) {
        var kept = new StringBuilder();
        boolean inOurs = false;
        boolean endsWithOurs = false;
        for (String line : text.split("(?<=\n)", -1)) {
            String content = line.strip();
            if (content.startsWith("[")) {
                inOurs = OUR_HEADER.matcher(content).lookingAt();
            }
            boolean goes = inOurs && !content.isEmpty() && !content.startsWith("#");
            kept.append(goes ? "" : line);
            endsWithOurs = line.isEmpty() ? endsWithOurs : goes;
        }
        // A table at the end takes with it the line break that was put before it.
        return endsWithOurs ? kept.toString().replaceFirst("\\r?\\n\\z", "") : kept.toString();
    }

    private static String pairs(JsonNode table, String separator) {
        return table.propertyStream()
                .map(pair -> pair.getKey() + " = " + value(pair.getValue()))
                .collect(Collectors.joining(separator));
    }

    /** JSON's strings and lists of strings are TOML's too. */
    private static String value(JsonNode value) {
        return value.isObject() ? "{ " + pairs(value, ", ") + " }" : value.toString();
    }
}
