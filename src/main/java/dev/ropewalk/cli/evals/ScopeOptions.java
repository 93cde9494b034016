package dev.ropewalk.cli.evals;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The flags and variables that select a Benchmark Version. */
final class ScopeOptions {
    private final Environment env = Environment.ofProcess();

    @Option(names = "--benchmark", paramLabel = "KEY", order = 90, description = "The Benchmark (ROPEWALK_BENCHMARK).")
    @Nullable
    String benchmark;

    @Option(
            names = "--version",
            paramLabel = "VERSION",
            order = 91,
            description = "Its Version (ROPEWALK_BENCHMARK_VERSION).")
    @Nullable
    String version;

    @Option(
            names = "--organization",
            paramLabel = "KEY",
            order = 92,
            description = "The organization (ROPEWALK_ORGANIZATION).")
    @Nullable
    String organization;

    String benchmark() {
        return required(benchmark, "--benchmark", "ROPEWALK_BENCHMARK");
    }

    String version() {
        return required(version, "--version", "ROPEWALK_BENCHMARK_VERSION");
    }

    /** The scope that a read takes. A Run's id tells what the flags and variables leave out. */
    ObjectNode pin(HubClient hub, @Nullable String run) {
        ObjectNode pin;
        if (run == null) {
            pin = Json.object().put("benchmark", benchmark()).put("version", version());
            JsonNode project = hub.membership();
            pin.set("organization", project.path("organization")).set("project", project.path("key"));
        } else {
            pin = (ObjectNode) hub.call("run.locate", Map.of("run", run));
            env.given(benchmark, "ROPEWALK_BENCHMARK").ifPresent(given -> pin.put("benchmark", given));
            env.given(version, "ROPEWALK_BENCHMARK_VERSION").ifPresent(given -> pin.put("version", given));
        }
        env.given(organization, "ROPEWALK_ORGANIZATION").ifPresent(given -> pin.put("organization", given));
        return pin;
    }

    private String required(@Nullable String flag, String name, String variable) {
        return env.given(flag, variable)
                .orElseThrow(() -> Failures.misconfigured(
                        "This command needs " + name + " or " + variable + ".",
                        "`ropewalk eval list` shows the Benchmarks and their Versions."));
    }
}
