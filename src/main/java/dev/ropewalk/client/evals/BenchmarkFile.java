package dev.ropewalk.client.evals;

import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A {@code benchmark.yaml}, or the same as JSON. */
public final class BenchmarkFile {
    private static final String NEXT = "Correct it and publish again.";

    private final Path file;
    private final ObjectNode spec;
    private final CasesFile cases;

    public BenchmarkFile(Path file) {
        this.file = file;
        boolean json = file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
        if (!(Typed.read(file, json ? Json.MAPPER : new YAMLMapper(), NEXT) instanceof ObjectNode read)) {
            throw Problem.invalid(file + " is not a Benchmark.", "It needs key, cases, policies and rubrics.");
        }
        spec = read;
        if (!spec.path("cases").isString()) {
            throw fault("`cases` must name the file of Cases");
        }
        Stream.concat(spec.path("policies").valueStream(), spec.path("rubrics").valueStream())
                .forEach(each -> {
                    if (each instanceof ObjectNode criterion) {
                        asMeant(criterion);
                    }
                });
        cases = new CasesFile(
                file.resolveSibling(spec.path("cases").asString()),
                renamed(spec.path("fields")),
                spec.path("rubrics")
                        .valueStream()
                        .anyMatch(rubric -> rubric.path("type").asString("").equals("number")));
    }

    /** {@code isTracked} says whether git tracks a file. */
    public JsonNode publish(HubClient hub, Predicate<Path> isTracked) {
        var upload = new Upload(hub, "cases");
        cases.send(upload, isTracked);
        return hub.call(
                "benchmark.publish",
                spec.deepCopy().without(List.of("cases", "fields")).set("uploads", upload.finish()));
    }

    private Map<String, String> renamed(JsonNode fields) {
        if (!fields.isObject() && !fields.isMissingNode() && !fields.isNull()) {
            throw fault("`fields` must be a map, such as {input: question}");
        }
        Map<String, String> renamed = new LinkedHashMap<>();
        fields.forEachEntry((field, column) -> {
            if (!CasesFile.FIELDS.contains(field) || !column.isString()) {
                throw fault("`fields` gives a column's name for some of " + String.join(", ", CasesFile.FIELDS)
                        + ", not " + Texts.quote(field));
            }
            renamed.put(field, column.asString());
        });
        return renamed;
    }

    /** YAML needs no quotes, so it reads the tag 2024 and the price 2.50 as numbers, which would come out as 2.5. */
    private static void asMeant(ObjectNode criterion) {
        if (criterion.path("draft").isBoolean() && criterion.remove("draft").asBoolean()) {
            criterion.put("status", "draft");
        }
        Stream.of("id", "policy", "tags").forEach(field -> keepDigits(criterion, field, JsonNode::isNumber));
        if (!criterion.path("value").isArray()
                || criterion.path("type").asString("").endsWith("contains")) {
            keepDigits(
                    criterion,
                    "value",
                    value -> value.isBigDecimal()
                            && !value.asString()
                                    .equals(Double.toString(value.decimalValue().doubleValue())));
        }
    }

    private static void keepDigits(ObjectNode criterion, String field, Predicate<JsonNode> isText) {
        JsonNode value = criterion.path(field);
        if (isText.test(value)) {
            criterion.put(field, value.asString());
        } else if (value instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                if (isText.test(list.get(i))) {
                    list.set(i, list.get(i).asString());
                }
            }
        }
    }

    private Problem fault(String fault) {
        return Problem.invalid("In " + file + ", " + fault + ".", NEXT);
    }
}
