package dev.ropewalk.client.evals;

import dev.ropewalk.core.Json;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.databind.JsonNode;

/** The forms in which a Run's observations are exported. */
public enum Report {
    CSV,
    JSONL,
    JUNIT;

    private static final List<String> COLUMNS = List.of(
            "case", "policy", "rubric", "result", "reason", "model", "judge_cost", "input", "expected", "output");

    /** What a spreadsheet would run, which a plain number is not. */
    private static final Pattern FORMULA = Pattern.compile("(?s)(?![-+]?[\\d.,]+$)\\s*[-+=@].*");

    public String head(String run) {
        return switch (this) {
            case CSV -> String.join(",", COLUMNS) + "\n";
            case JSONL -> "";
            case JUNIT ->
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\""
                        + StringEscapeUtils.escapeXml10(run) + "\">\n";
        };
    }

    public String line(JsonNode observation) {
        return switch (this) {
                    case CSV ->
                        CSVFormat.DEFAULT.format(COLUMNS.stream()
                                .map(column -> text(observation, column))
                                .map(cell -> FORMULA.matcher(cell).matches() ? "'" + cell : cell)
                                .toArray());
                    case JSONL -> Json.text(observation);
                    case JUNIT -> {
                        String result = text(observation, "result");
                        String fault = result.equals("pass")
                                ? ""
                                : "<%1$s type=\"%2$s\" message=\"%3$s\">%4$s</%1$s>"
                                        .formatted(
                                                result.equals("fail") ? "failure" : "error",
                                                result,
                                                xml(observation, "reason"),
                                                xml(observation, "output"));
                        yield "<testcase classname=\"%s.%s\" name=\"%s\">%s</testcase>"
                                .formatted(
                                        xml(observation, "policy"),
                                        xml(observation, "rubric"),
                                        xml(observation, "case"),
                                        fault);
                    }
                }
                + "\n";
    }

    public String foot() {
        return this == JUNIT ? "</testsuite>\n</testsuites>\n" : "";
    }

    private static String text(JsonNode observation, String field) {
        JsonNode value = observation.path(field);
        return value.isContainer() ? value.toString() : value.asString("");
    }

    private static String xml(JsonNode observation, String field) {
        return StringEscapeUtils.escapeXml10(text(observation, field));
    }
}
