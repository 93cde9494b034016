package dev.ropewalk.server;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/** The hub's own folder, which only its user may enter. */
record DataDirectory(Path path) {
    static DataDirectory prepare(Path path) {
        try {
            Files.createDirectories(path);
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            return new DataDirectory(path);
        } catch (IOException e) {
            throw unusable(path, e);
        }
    }

    void keepOwnerKey(String key) {
        write("owner.key", key + "\n");
    }

    /** Tells commands on this machine where the hub is. */
    void announce(String apiBase, String url, String project, String database) {
        write(
                "hub.json",
                Json.text(Json.object()
                                .put("api_base", apiBase)
                                .put("url", url)
                                .put("project", project)
                                .put("database", database))
                        + "\n");
    }

    /** A forgotten variable must not bring back the SQLite file that a hub was moved from, or begin a new hub. */
    void requireSameKind(@Nullable String databaseUrl) {
        Path announced = path.resolve("hub.json");
        if (databaseUrl == null
                && Files.isReadable(announced)
                && Json.MAPPER.readTree(announced).path("database").asString("").equals("postgresql")) {
            throw Problem.invalid(
                    "The hub in " + path + " last ran on PostgreSQL, and ROPEWALK_DATABASE_URL is not set.",
                    "Set it. To use SQLite here instead, without what was done on PostgreSQL, delete " + announced
                            + ".");
        }
    }

    /** Where users reached the hub when it last ran. */
    String announcedUrl() {
        if (!Files.isReadable(path.resolve("hub.json"))) {
            throw Problem.invalid(
                    "No hub has run in " + path + ", or you may not read it.",
                    "Give its folder as --data, as the hub's user.");
        }
        return Json.MAPPER.readTree(path.resolve("hub.json")).path("url").asString();
    }

    private void write(String name, String text) {
        try {
            // A temporary file is born with mode 0600.
            Path draft = Files.createTempFile(path, name, ".tmp");
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unusable(path, e);
        }
    }

    private static Problem unusable(Path path, IOException cause) {
        return Problem.invalid(
                "Cannot use " + path + " for the hub's data: " + cause, "Give --data a folder that you own.");
    }
}
