package dev.ropewalk.client;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The saved profiles and their secrets. Each has files of its own, so work on two of them never collides. */
public record Profiles(Environment env) {
    private static final String JSON = ".json";

    /** The profile that the flag or ROPEWALK_PROFILE names, which must exist. */
    public Optional<Profile> named(@Nullable String flag) {
        return env.given(flag, "ROPEWALK_PROFILE")
                .map(name -> find(name)
                        .orElseThrow(() -> Failures.misconfigured(
                                "There is no profile " + Texts.quote(name) + ".",
                                "Make it with `ropewalk login --profile " + name
                                        + "`; `ropewalk switch` lists them.")));
    }

    /** The profile of the last {@code login} or {@code switch}. */
    public Optional<Profile> current() {
        return Files.exists(currentFile()) ? find(TextFiles.read(currentFile()).strip()) : Optional.empty();
    }

    public Optional<Profile> find(String name) {
        Path file = file("profiles", name, JSON);
        return Files.exists(file) ? Optional.of(parse(TextFiles.read(file), Profile.class, name)) : Optional.empty();
    }

    public List<Profile> all() {
        Path folder = env.configDirectory().resolve("profiles");
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(JSON))
                    .sorted()
                    .flatMap(name -> find(name.substring(0, name.length() - JSON.length())).stream())
                    .toList();
        } catch (IOException e) {
            throw Failures.file("read", folder, e);
        }
    }

    public void save(Profile profile) {
        TextFiles.replace(file("profiles", profile.name(), JSON), Json.text(profile) + "\n");
    }

    public void makeCurrent(Profile profile) {
        TextFiles.replace(currentFile(), profile.name() + "\n");
    }

    public void delete(Profile profile) {
        if (current().equals(Optional.of(profile))) {
            TextFiles.delete(currentFile());
        }
        deleteSecret(profile);
        TextFiles.delete(file("profiles", profile.name(), JSON));
    }

    public Optional<Secret> secret(Profile profile) {
        Path file = secretFile(profile);
        Optional<String> saved = switch (profile.store()) {
            case KEYRING -> new Keyring(env).read(profile.name());
            case FILE -> Files.exists(file) ? Optional.of(TextFiles.read(file)) : Optional.empty();
        };
        return saved.map(json -> parse(json, Secret.class, profile.name()));
    }

    public void saveSecret(Profile profile, Secret secret) {
        switch (profile.store()) {
            case KEYRING -> new Keyring(env).write(profile.name(), Json.text(secret));
            case FILE -> TextFiles.replace(secretFile(profile), Json.text(secret) + "\n");
        }
    }

    public void deleteSecret(Profile profile) {
        switch (profile.store()) {
            case KEYRING -> new Keyring(env).delete(profile.name());
            case FILE -> TextFiles.delete(secretFile(profile));
        }
    }

    /** Does the work while no other process changes that profile's secret. */
    public <T> T alone(String name, Supplier<T> work) {
        Path file = file("locks", name, "");
        try {
            Files.createDirectories(file.getParent());
            try (var channel = FileChannel.open(file, CREATE, WRITE);
                    var _ = channel.lock()) {
                return work.get();
            }
        } catch (IOException e) {
            throw Failures.file("write", file, e);
        }
    }

    private Path currentFile() {
        return env.configDirectory().resolve("current");
    }

    private Path secretFile(Profile profile) {
        return file("secrets", profile.name(), JSON);
    }

    private Path file(String folder, String name, String ending) {
        if (!name.matches("[A-Za-z0-9][\\w.-]{0,99}")) {
            throw Failures.misconfigured(
                    Texts.quote(name) + " cannot name a profile.", "Use letters, digits, dots and dashes.");
        }
        return env.configDirectory().resolve(folder).resolve(name + ending);
    }

    private <T> T parse(String json, Class<T> type, String name) {
        try {
            return Json.read(json, type);
        } catch (JacksonException _) {
            throw Failures.misconfigured(
                    "The profile " + name + " is damaged.",
                    "Delete " + file("profiles", name, JSON) + " and run `ropewalk login` again.");
        }
    }
}
