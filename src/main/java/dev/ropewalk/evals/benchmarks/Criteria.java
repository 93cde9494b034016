package dev.ropewalk.evals.benchmarks;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A Version's Policies and Rubrics. */
public record Criteria(List<Policy> policies, List<Rubric> rubrics) {
    static final String ID = "[A-Za-z0-9][A-Za-z0-9._-]{0,62}";
    static final String ID_DOC = "Up to 63 letters, digits, `.`, `-` and `_`.";

    /** A draft is shown but not judged. */
    public enum Status {
        APPROVED,
        DRAFT
    }

    /** A rule in words. */
    public record Policy(
            @Arg(value = ID_DOC, pattern = ID) String id,
            @Arg(max = 4_000) String text,

            @Arg("It holds for the Cases with any of these; without any, for all.") @Nullable
            List<String> tags,

            @Nullable Status status) {
        boolean covers(List<String> caseTags) {
            return tags == null || tags.isEmpty() || !Collections.disjoint(tags, caseTags);
        }
    }

    /** How one Policy is judged. */
    public record Rubric(
            @Arg(value = ID_DOC, pattern = ID) String id,
            String policy,
            Type type,

            @Arg(value = "Stands in for each Case's `expected`.", max = 16_000) @Nullable
            JsonNode value,

            @Arg(value = "Judges only the first group of this pattern's last match.", max = 1_000) @Nullable
            String extract,

            @Arg(value = "The same, for the expected value.", max = 1_000) @Nullable
            String expectedExtract,

            @Arg("How far a `number` may be off.") @Nullable Double tolerance,

            @Arg(value = "For a `model` or `human` judge.", max = 8_000) @Nullable
            String instructions,

            @Nullable Status status) {}

    /** The ways to judge. */
    public enum Type {
        EQUALS,
        CONTAINS,
        NOT_CONTAINS,
        REGEX,
        NUMBER,
        JSON_SCHEMA,
        MAX_LENGTH,
        MODEL,
        HUMAN;

        public boolean isOpinion() {
            return this == MODEL || this == HUMAN;
        }
    }

    /** An approved Rubric of an approved Policy. */
    public record Judged(Rubric rubric, Policy policy) {
        public boolean appliesTo(List<String> caseTags) {
            return policy.covers(caseTags);
        }
    }

    /** Observations name a Rubric by its place in this list. */
    public List<Judged> judged() {
        return rubrics.stream()
                .filter(rubric -> rubric.status() != Status.DRAFT)
                .flatMap(rubric -> policies.stream()
                        .filter(policy -> policy.id().equals(rubric.policy()) && policy.status() != Status.DRAFT)
                        .map(policy -> new Judged(rubric, policy)))
                .toList();
    }

    /** The places of the judged Rubrics that pass a test. */
    public List<Integer> places(Predicate<Rubric> test) {
        List<Judged> judged = judged();
        return IntStream.range(0, judged.size())
                .filter(place -> test.test(judged.get(place).rubric()))
                .boxed()
                .toList();
    }

    public int place(String rubricId) {
        return places(rubric -> rubric.id().equals(rubricId)).stream()
                .findFirst()
                .orElseThrow(() -> Problem.notFound(
                        "judged Rubric", rubricId, "`version_context` with kind `rubrics` lists them."));
    }

    /** The ids of the Policies that are judged. */
    public List<String> judgedPolicies() {
        return judged().stream().map(each -> each.policy().id()).distinct().toList();
    }

    /** A Policy or Rubric is versioned by its content. */
    public static String versionOf(Record criterion) {
        return Hashes.sha256(Json.text(criterion)).substring(0, 12);
    }
}
