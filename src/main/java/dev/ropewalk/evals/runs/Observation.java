package dev.ropewalk.evals.runs;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.evals.rubrics.Judgment;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.store.Row;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One Case under one Rubric. Its input, expected value and output are there when the context was asked for. */
public record Observation(
        @JsonProperty("case") String caseId,
        String policy,
        String rubric,
        Result result,
        @Nullable String reason,
        @Nullable String model,
        @Nullable Double judgeCost,
        @Nullable List<Ruling> rulings,
        @Nullable Boolean holdout,
        @Nullable JsonNode input,
        @Nullable JsonNode expected,
        @Nullable String output) {
    /** A person's judgment, and the one that it replaced. */
    public record Ruling(
            String by, Instant at, Result result, @Nullable String reason, Judgment replaced) {
        public static List<Ruling> of(Row row) throws SQLException {
            return row.textOrNull("rulings") == null ? List.of() : row.jsonList("rulings", Ruling.class);
        }
    }
}
