package dev.ropewalk.evals.benchmarks;

import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a Version's Rubrics reach.
 *
 * @param uncovered Cases to which no Rubric applies, which neither pass nor fail
 * @param rubrics to how many Cases each applies
 */
public record Coverage(int observations, int uncovered, Map<String, Integer> rubrics, Map<String, Tag> tags) {
    /** The Cases with one tag. */
    public record Tag(int cases, int uncovered) {}

    /** Adds up the Cases as they are published. */
    static final class Counter {
        private static final int MOST_TAGS = 500;
        private static final int MOST_OBSERVATIONS = 2_000_000;

        private final Map<String, Integer> rubrics = new HashMap<>();
        private final Map<String, Tag> tags = new HashMap<>();
        private int observations;
        private int uncovered;

        void add(List<String> caseTags, List<String> applied) {
            int bare = applied.isEmpty() ? 1 : 0;
            observations += applied.size();
            uncovered += bare;
            applied.forEach(rubric -> rubrics.merge(rubric, 1, Integer::sum));
            caseTags.forEach(tag ->
                    tags.merge(tag, new Tag(1, bare), (a, b) -> new Tag(a.cases() + 1, a.uncovered() + b.uncovered())));
            if (tags.size() > MOST_TAGS || observations > MOST_OBSERVATIONS) {
                throw Problem.tooLarge(
                        "A Version has at most 500 different tags, and 2,000,000 pairs of a Case and a Rubric.",
                        "Split the Benchmark.");
            }
        }

        Coverage total() {
            return new Coverage(observations, uncovered, rubrics, tags);
        }
    }

    public static Coverage of(Tx tx, Pinned version) {
        return tx.one(
                        "select coverage from eval_versions where id = ?",
                        row -> row.json("coverage", Coverage.class),
                        version.id())
                .orElseThrow();
    }
}
