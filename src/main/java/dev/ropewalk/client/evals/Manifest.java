package dev.ropewalk.client.evals;

import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a candidate must answer: a Version's scope and its Cases. Inputs stay on disk, however large they are. */
public record Manifest(String project, String benchmark, String version, String contentHash, List<String> ids) {
    /** Writes the Version's manifest, with a Case on each line, and passes on each Case. */
    public static Manifest fetch(HubClient hub, String benchmark, String version, Writer out, Consumer<JsonNode> each)
            throws IOException {
        ObjectNode request = Json.object().put("benchmark", benchmark).put("version", version);
        List<String> ids = new ArrayList<>();
        ObjectNode page;
        do {
            page = (ObjectNode) hub.call("version.manifest", request);
            JsonNode cases = page.remove("cases");
            request.set("offset", page.remove("next_offset"));
            if (ids.isEmpty()) {
                out.write(Json.text(page).replaceFirst("}$", ",\"cases\":["));
            }
            for (JsonNode one : cases) {
                out.write((ids.isEmpty() ? "\n" : ",\n") + Json.text(one));
                ids.add(one.path("id").asString());
                each.accept(one);
            }
        } while (request.hasNonNull("offset"));
        out.write("\n]}\n");
        return of(page, ids);
    }

    /** Reads the file, or the {@code manifest.json} in that folder. */
    public static Manifest read(Path path) {
        Path file = Files.isDirectory(path) ? path.resolve("manifest.json") : path;
        ObjectNode head = Json.object();
        List<String> ids = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser = Json.MAPPER.createParser(in)) {
            while (parser.nextToken() != null) {
                int depth = parser.streamReadContext().getNestingDepth();
                if (parser.currentToken() == JsonToken.VALUE_STRING
                        && depth == 1
                        && parser.streamReadContext().inObject()) {
                    head.put(parser.currentName(), parser.getString());
                } else if (parser.currentToken() == JsonToken.VALUE_STRING
                        && depth == 3
                        && "id".equals(parser.currentName())
                        && parser.streamReadContext().pathAsPointer().toString().startsWith("/cases/")) {
                    ids.add(parser.getString());
                }
            }
        } catch (IOException e) {
            throw Failures.file("read", file, e);
        } catch (JacksonException _) {
            ids.clear();
        }
        if (ids.isEmpty()
                || !Stream.of("project", "benchmark", "version", "content_hash").allMatch(head::has)) {
            throw Problem.invalid(file + " is not a whole manifest.", "`ropewalk eval prepare --out DIR` writes one.");
        }
        return of(head, ids);
    }

    private static Manifest of(JsonNode head, List<String> ids) {
        return new Manifest(
                head.path("project").asString(),
                head.path("benchmark").asString(),
                head.path("version").asString(),
                head.path("content_hash").asString(),
                ids);
    }
}
