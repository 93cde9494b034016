package dev.ropewalk.sandbox;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * One untrusted command.
 *
 * @param folder made by {@link Sandbox#newFolder}; the command starts in it, as a read-only {@code /app}
 * @param environment all that it gets, beside {@code PATH}, {@code HOME} and {@code LANG}
 * @param network whether it shares the machine's network
 */
public record Job(
        List<String> command, Path folder, Map<String, String> environment, boolean network, Allowance allowance) {

    /**
     * What a command and all its children may use.
     *
     * @param processes threads count too
     * @param fileBytes the size of {@code /tmp}, and of any one file
     * @param outputBytes for standard output, and as much again for standard error
     */
    public record Allowance(Duration time, long memoryBytes, int processes, long fileBytes, long outputBytes) {}
}
