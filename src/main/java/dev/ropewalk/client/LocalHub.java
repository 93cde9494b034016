package dev.ropewalk.client;

import dev.ropewalk.core.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The hub whose data directory is on this machine, as its last start described it. */
public record LocalHub(Path directory, ApiBase base, String project) {
    public static Optional<LocalHub> find(Environment env) {
        Path directory = env.dataDirectory();
        Path file = directory.resolve("hub.json");
        if (!Files.isReadable(file)) {
            return Optional.empty();
        }
        try {
            JsonNode hub = Json.MAPPER.readTree(TextFiles.read(file));
            return Optional.of(new LocalHub(
                    directory,
                    ApiBase.parse(hub.path("api_base").asString()),
                    hub.path("project").asString()));
        } catch (JacksonException _) {
            throw Failures.misconfigured(file + " is damaged.", "Start `ropewalk serve`, which writes it afresh.");
        }
    }

    public Credential ownerKey() {
        Path file = directory.resolve("owner.key");
        return new Credential.Key(TextFiles.read(file).strip(), file.toString());
    }
}
