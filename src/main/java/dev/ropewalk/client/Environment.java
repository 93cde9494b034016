package dev.ropewalk.client;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's variables, and the folders that follow from them. */
public record Environment(Map<String, String> variables) {
    public static Environment ofProcess() {
        return new Environment(System.getenv());
    }

    /** A variable that is empty, or is a reference that an agent's host left unexpanded, counts as unset. */
    public Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(name))
                .map(String::strip)
                .filter(value -> !value.isEmpty() && !value.startsWith("${") && !value.startsWith("{env:"));
    }

    /** A setting's flag, or else its variable. */
    public Optional<String> given(@Nullable String flag, String variable) {
        return Optional.ofNullable(flag).or(() -> get(variable));
    }

    public Path home() {
        return get("HOME")
                .map(Path::of)
                .orElseThrow(() -> Failures.misconfigured("HOME is not set.", "Set it to your home directory."));
    }

    /** Where a hub on this machine keeps its data. */
    public Path dataDirectory() {
        return get("ROPEWALK_DATA")
                .map(Path::of)
                .orElseGet(() -> folder("XDG_DATA_HOME", ".local/share").resolve("ropewalk"));
    }

    /** Where profiles are kept. */
    public Path configDirectory() {
        return folder("XDG_CONFIG_HOME", ".config").resolve("ropewalk");
    }

    /** The folder that the variable names, or else its usual place under the home directory. */
    public Path folder(String variable, String underHome) {
        return get(variable).map(Path::of).orElseGet(() -> home().resolve(underHome));
    }

    @Override
    public String toString() {
        return "Environment" + variables.keySet();
    }
}
