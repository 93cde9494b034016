package dev.ropewalk.client.evals;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A file of Cases, as people save it, read into the rows that the hub takes. */
final class CasesFile {
    static final List<String> FIELDS = List.of("input", "id", "expected", "tags", "holdout");

    private final Path file;
    private final Map<String, String> renamed;
    private final boolean judgesNumbers;
    private final Set<String> found = new HashSet<>();
    private final Map<String, Long> lines = new HashMap<>();
    private boolean numbered;
    private boolean holdsOut;

    /** {@code renamed} has the file's own names for some of the {@link #FIELDS}. */
    CasesFile(Path file, Map<String, String> renamed, boolean judgesNumbers) {
        this.file = file;
        this.renamed = renamed;
        this.judgesNumbers = judgesNumbers;
    }

    /** Sends the Cases, unless git tracks held-out ones, where every agent could read them. */
    void send(Upload upload, Predicate<Path> isTracked) {
        List<String> known = Stream.concat(FIELDS.stream().map(this::column), Stream.of("held_out", "tag"))
                .toList();
        Rows.read(file, known, this::refuseNearMiss, line -> {
            ObjectNode row = toCase(line);
            if (row.has("holdout") && !holdsOut && isTracked.test(file)) {
                throw Problem.invalid(
                        file + " has held-out Cases, and git tracks it, so any agent can read their expected values.",
                        "Keep the file outside the repository, or take it out of git and ignore it.");
            }
            holdsOut |= row.has("holdout");
            upload.line(line.toLine(row));
        });
        renamed.forEach((field, column) -> {
            if (!lines.isEmpty() && !found.contains(column)) {
                throw Problem.invalid(
                        "`fields` names " + Texts.quote(column) + " for " + field + ", which " + file
                                + " does not have.",
                        "Correct it and publish again.");
            }
        });
    }

    private ObjectNode toCase(Rows.Line line) {
        found.addAll(line.fields().propertyNames());
        JsonNode given = line.get(column("id"));
        numbered = lines.isEmpty() ? line.isBlank(given) : numbered;
        if (numbered != line.isBlank(given)) {
            throw line.fault(
                    numbered ? "has an id, and the first Case has none" : "has no id, and the first Case has one");
        }
        String id = numbered ? String.valueOf(lines.size() + 1) : line.id(given);
        Long earlier = lines.put(id, line.line());
        if (earlier != null) {
            throw line.fault("repeats the id " + Texts.quote(id) + " of line " + earlier);
        }
        if (lines.size() > Limits.EVAL_CASES) {
            throw Problem.tooLarge("A Version has at most 200,000 Cases.", "Split the Benchmark.");
        }
        JsonNode input = line.get(column("input"));
        if (input.isMissingNode() || input.isNull()) {
            throw line.fault(
                    "has no " + Texts.quote(column("input")) + "; `fields: {input: NAME}` names another field");
        }
        if (line.separator() != null && line.isBlank(input) && id.matches("(?i)((grand|sub) ?)?totals?:?")) {
            throw line.fault("is a table's total, with no input; delete that row");
        }
        ObjectNode row = Json.object().put("id", id).set("input", input);
        JsonNode expected = line.get(column("expected"));
        if (!expected.isMissingNode() && !(line.separator() != null && line.isBlank(expected))) {
            row.set("expected", expected);
        }
        if (judgesNumbers) {
            line.requireOneReading(expected, "an expected number");
        }
        JsonNode tags = line.get(column("tags"), "tag");
        if (tags.isObject() || tags.valueStream().anyMatch(JsonNode::isContainer)) {
            throw line.fault("has tags that are not a list of words");
        }
        // A data frame saves a list as ['a', 'b'].
        (tags.isArray()
                        ? tags.valueStream().map(tag -> tag.asString(""))
                        : Stream.of(
                                tags.asString("").replaceAll("[\\[\\]'\"]", "").split("[,;|]", -1)))
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .forEach(tag -> row.withArrayProperty("tags").add(tag));
        return isHeldOut(line) ? row.put("holdout", true) : row;
    }

    /** Ignoring a misspelt {@code holdout} would publish those answers, in a Version that cannot be changed. */
    private void refuseNearMiss(Rows.Line line, String name) {
        boolean near = Stream.of("holdout", "heldout")
                .anyMatch(right -> name.contains(right)
                        || (name.startsWith("h") && new LevenshteinDistance(2).apply(name, right) >= 0));
        if (near && !renamed.containsKey("holdout")) {
            throw line.fault("has a field " + Texts.quote(name)
                    + " that looks like `holdout`; rename it to that, or to something unlike it");
        }
    }

    private boolean isHeldOut(Rows.Line line) {
        JsonNode value = line.get(column("holdout"), "held_out");
        return switch (line.isBlank(value) ? "no" : value.asString("?").strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "x", "1", "1.0" -> true;
            case "false", "no", "n", "0", "0.0" -> false;
            default -> throw line.fault("has a `holdout` that is neither true nor false");
        };
    }

    private String column(String field) {
        return renamed.getOrDefault(field, field);
    }
}
