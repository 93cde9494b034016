package dev.ropewalk.cli.evals;

import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.compare.Comparison;
import java.util.Locale;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The options by which a comparison can fail a build. */
final class Gate {
    @Option(names = "--fail-on-regression", description = "Exit 1 unless the target is not worse than the baseline.")
    boolean failOnRegression;

    @Option(
            names = "--margin",
            paramLabel = "FRACTION",
            description = "The largest drop in pass rate that is not worse. Default 0.02.")
    double margin = Comparison.DEFAULT_MARGIN;

    @Option(names = "--allow-partial", description = "Let Cases be missing, even from the baseline of a gate.")
    boolean allowPartial;

    void validate() {
        if (!(margin >= 0 && margin <= 1)) {
            throw Failures.misconfigured("--margin is a fraction from 0 to 1.", "For two points, pass 0.02.");
        }
    }

    void apply(JsonNode compared) {
        if (failOnRegression
                && !Json.MAPPER.treeToValue(compared, Comparison.class).notWorse(margin)) {
            throw Problem.conflict(
                    "regression",
                    "The gate fails. " + sentence(compared),
                    "It needs a verdict other than worse or incomplete, and a drop of at most " + margin
                            + ". `ropewalk run compare --cases` lists what changed.");
        }
        if (failOnRegression && !allowPartial && compared.has("not_in_baseline")) {
            throw Problem.conflict(
                    "partial_baseline",
                    "The gate fails: the baseline has no judgment for " + compared.path("not_in_baseline")
                            + " Cases, on which anything would pass.",
                    "Name a baseline that is judged on every Case, or pass --allow-partial to compare the rest.");
        }
    }

    static String sentence(JsonNode compared) {
        return String.format(
                        Locale.ROOT,
                        "%s: %+.1f points (95%%: %+.1f to %+.1f), p = %.2g; %d fixed and %d broken of %d paired Cases, %d unjudged.",
                        compared.path("verdict").asString(),
                        100 * compared.path("difference").asDouble(),
                        100 * compared.at("/interval/0").asDouble(),
                        100 * compared.at("/interval/1").asDouble(),
                        compared.path("p_value").asDouble(),
                        compared.path("fixed").asInt(),
                        compared.path("broken").asInt(),
                        compared.path("paired").asInt(),
                        compared.path("unjudged").asInt())
                + (compared.has("not_in_baseline")
                        ? " The baseline has no judgment for " + compared.path("not_in_baseline")
                                + " Cases, which are not compared."
                        : "");
    }
}
