package dev.ropewalk.inspector.evals;

import dev.ropewalk.evals.compare.Comparison;
import dev.ropewalk.evals.runs.Progress;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.inspector.Say;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Evals' values in the words that pages use. */
public final class Figures {
    private Figures() {}

    public static String percent(@Nullable Double rate) {
        return rate == null ? "–" : String.format(Locale.ROOT, "%.1f%%", 100 * rate);
    }

    public static String range(@Nullable List<Double> interval) {
        return interval == null ? "–" : percent(interval.getFirst()) + " to " + percent(interval.getLast());
    }

    public static String points(double difference) {
        return String.format(Locale.ROOT, "%+.1f", 100 * difference).replace('-', '−');
    }

    public static String plain(@Nullable Double number) {
        return number == null
                ? ""
                : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    public static String p(double value) {
        return value < 0.001 ? "< 0.001" : String.format(Locale.ROOT, "%.3f", value);
    }

    public static String text(@Nullable JsonNode value) {
        return value == null ? "" : value.isString() ? value.asString() : value.toPrettyString();
    }

    /** A Run's name, with its number if its Group has several. */
    public static String name(Progress.Group group, Progress.Trial trial) {
        return group.name() + (group.runs().size() > 1 ? ", trial " + trial.trial() : "");
    }

    /** A Run in a list to choose from, where several may have one name. */
    public static String choice(Progress.Group group, Progress.Trial trial) {
        return String.join(
                " · ", name(group, trial), percent(trial.passRate()), Say.when(trial.createdAt()), trial.run());
    }

    public static boolean isUnderWay(Run.State state) {
        return state == Run.State.RUNNING || state == Run.State.JUDGING;
    }

    /** The stylesheet's class for a result, a state or a verdict. */
    public static String tone(Enum<?> value) {
        return switch (Say.name(value)) {
            case "pass", "better", "fixed", "complete" -> "good";
            case "fail", "worse", "broken", "failed" -> "urgent";
            case "error", "pending", "incomplete", "running", "judging" -> "warn";
            default -> "neutral";
        };
    }

    public static String meaning(Comparison compared) {
        return switch (compared.verdict()) {
            case BETTER -> "The target is better, by more than chance would explain.";
            case WORSE -> "The target is worse, by more than chance would explain.";
            case INCONCLUSIVE ->
                "Too close to call. These Cases can show a difference of about "
                        + points(compared.detectable()).substring(1) + " points or more.";
            case INCOMPLETE ->
                "No verdict: a Run is unfinished, or the target has no judgment for " + Say.count(compared.unjudged())
                        + " of the baseline's Cases.";
        };
    }
}
