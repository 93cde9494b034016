package dev.ropewalk.evals.rubrics;

import dev.ropewalk.store.Row;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What a judge made of one output. */
public record Judgment(
        Result result,
        @Nullable String reason,
        @Nullable String model,
        @Nullable Double cost) {
    public static Judgment of(Result result, @Nullable String reason) {
        return new Judgment(result, reason, null, null);
    }

    /** From a row of {@code eval_observations}. */
    public static Judgment read(Row row) throws SQLException {
        return new Judgment(
                row.word("result", Result.class),
                row.textOrNull("reason"),
                row.textOrNull("model"),
                row.textOrNull("cost") == null ? null : row.decimal("cost"));
    }
}
