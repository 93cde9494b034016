package dev.ropewalk.teams;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Problem;
import org.jspecify.annotations.Nullable;

/** What one launch may use. */
public record Allowance(
        @JsonProperty("atOnce") int atOnce,
        @JsonProperty("perTask") int perTask,
        int minutes,
        int total,
        @JsonProperty("spendUsd") @Nullable Double spendUsd) {
    public static final Allowance USUAL = new Allowance(4, 3, 60, 100, null);

    /** The limits that a person sets; the rest are the usual ones. */
    public record Asked(
            @JsonProperty("atOnce") @Arg(value = "Attempts at once; 4 by default.", min = 1, max = 500) @Nullable
            Integer atOnce,

            @JsonProperty("perTask") @Arg(value = "Attempts at one task; 3 by default.", min = 1, max = 100) @Nullable
            Integer perTask,

            @Arg(value = "For each attempt; 60 by default.", min = 1, max = 1_440) @Nullable
            Integer minutes,

            @Arg(value = "Attempts in all; 100 by default.", min = 1, max = 100_000) @Nullable
            Integer total,

            @JsonProperty("spendUsd") @Arg("No attempt starts once the hosts have reported this much.") @Nullable
            Double spendUsd) {}

    public static Allowance of(@Nullable Asked asked) {
        if (asked == null) {
            return USUAL;
        }
        if (asked.spendUsd() != null && asked.spendUsd() <= 0) {
            throw Problem.invalidField("limits.spendUsd", "must be above 0", "Leave it out for no cap.");
        }
        return new Allowance(
                requireNonNullElse(asked.atOnce(), USUAL.atOnce),
                requireNonNullElse(asked.perTask(), USUAL.perTask),
                requireNonNullElse(asked.minutes(), USUAL.minutes),
                requireNonNullElse(asked.total(), USUAL.total),
                asked.spendUsd());
    }
}
