package dev.ropewalk.cli.evals;

import dev.ropewalk.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code eval check} prints: enough to decide by, since {@code run get} and {@code run compare} have the rest. */
record CheckReport(List<JsonNode> trials, @Nullable JsonNode compared) {
    private static final Set<String> OF_THE_GROUP = Set.of("group", "benchmark", "version", "name", "tree");
    private static final Set<String> OF_A_TRIAL = Set.of(
            "run",
            "state",
            "error",
            "cases",
            "passed",
            "failed",
            "errors",
            "missing",
            "pass_rate",
            "interval",
            "held_out");

    JsonNode json() {
        ObjectNode report = copy(trials.getFirst()).retain(OF_THE_GROUP);
        if (trials.size() == 1) {
            report.setAll(copy(trials.getFirst()).retain(OF_A_TRIAL));
        } else {
            trials.forEach(
                    trial -> report.withArrayProperty("runs").add(copy(trial).retain(OF_A_TRIAL)));
        }
        if (compared != null) {
            ObjectNode byPolicy = Json.object();
            compared.path("policies").forEachEntry((policy, own) -> byPolicy.set(policy, own.path("verdict")));
            report.set("verdict", compared.path("verdict"))
                    .set("policy_verdicts", byPolicy)
                    .set("comparison", copy(compared).without("policies"));
        }
        return report;
    }

    String text() {
        List<String> lines = new ArrayList<>();
        trials.forEach(trial -> lines.add(line(trial)));
        if (trials.size() > 1) {
            lines.add(trials.getFirst().path("group").asString() + " is the Group of these trials.");
        }
        if (compared != null) {
            lines.add(Gate.sentence(compared));
            compared.path("policies").forEachEntry((policy, own) -> {
                if (!own.path("verdict").equals(compared.path("verdict"))) {
                    lines.add("  " + policy + ", " + Gate.sentence(own));
                }
            });
        }
        return String.join("\n", lines);
    }

    private static String line(JsonNode trial) {
        String run = trial.path("run").asString() + " (" + trial.path("name").asString() + ")";
        if (trial.has("error")) {
            return run + " failed: " + trial.path("error").asString();
        }
        return String.format(
                        Locale.ROOT,
                        "%s: %d of %d judged Cases pass (%.1f%%).",
                        run,
                        trial.path("passed").asInt(),
                        trial.path("judged").asInt(),
                        100 * trial.path("pass_rate").asDouble(0))
                + some(trial, "errors", "With a judge's error")
                + some(trial, "missing", "Without an output");
    }

    private static String some(JsonNode trial, String count, String label) {
        return trial.path(count).asInt() == 0 ? "" : " " + label + ": " + trial.path(count) + ".";
    }

    private static ObjectNode copy(JsonNode object) {
        return (ObjectNode) object.deepCopy();
    }
}
