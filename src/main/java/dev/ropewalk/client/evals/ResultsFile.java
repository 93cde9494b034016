package dev.ropewalk.client.evals;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A candidate's outputs, checked against a manifest. */
public final class ResultsFile {
    private static final List<String> KNOWN =
            List.of("output", "case", "case_id", "id", "latency_ms", "tokens", "cost");
    private static final int IN_MESSAGE = 20;

    /** What is wrong with a Case; a missing one may have no line. */
    public record Fault(
            String kind,
            @JsonProperty("case") String caseId,
            @Nullable Long line) {}

    /** A file that can be submitted. */
    public record Valid(boolean valid, int cases, int outputs, int missing, String hash) {}

    private final Path file;
    private final Manifest manifest;
    private final Set<String> ids;
    /** The ids that are alone in having their value, by that value. */
    private final Map<String, String> byValue = new HashMap<>();

    public ResultsFile(Path file, Manifest manifest) {
        this.file = file;
        this.manifest = manifest;
        ids = new HashSet<>(manifest.ids());
    }

    /** Refuses the file with every unknown, repeated or missing Case in it. */
    public Valid validate(boolean allowPartial) {
        MessageDigest digest = Hashes.digest();
        int outputs = read(allowPartial, digest::update);
        return new Valid(
                true, ids.size(), outputs, ids.size() - outputs, HexFormat.of().formatHex(digest.digest()));
    }

    /** Uploads the file and submits it, with those further arguments of {@code results.submit}. */
    public JsonNode submit(HubClient hub, boolean allowPartial, ObjectNode arguments) {
        var upload = new Upload(hub, "results");
        var _ = read(allowPartial, upload::line);
        return hub.call(
                "results.submit",
                arguments
                        .put("benchmark", manifest.benchmark())
                        .put("version", manifest.version())
                        .put("content_hash", manifest.contentHash())
                        .put("allow_partial", allowPartial)
                        .set("uploads", upload.finish()));
    }

    /** Returns how many outputs there are. */
    private int read(boolean allowPartial, Consumer<byte[]> sink) {
        List<Fault> faults = new ArrayList<>();
        Map<String, Long> lines = new HashMap<>();
        Set<String> answered = new HashSet<>();
        Rows.read(file, KNOWN, (_, _) -> {}, line -> {
            JsonNode named = line.get("case", "case_id", "id");
            if (line.isBlank(named)) {
                throw line.fault("has no `case`");
            }
            String id = resolve(line.id(named));
            JsonNode output = line.get("output");
            if (!ids.contains(id) || lines.putIfAbsent(id, line.line()) != null) {
                faults.add(new Fault(ids.contains(id) ? "repeated" : "unknown", Texts.cut(id, 200), line.line()));
                if (faults.size() > Limits.EVAL_CASES) {
                    throw refusal(faults);
                }
            } else if (!output.isMissingNode() && !output.isNull()) {
                answered.add(id);
                byte[] bytes = line.toLine(
                        withUsage(line, Json.object().put("case", id).set("output", output)));
                sink.accept(bytes);
            }
        });
        if (!allowPartial || answered.isEmpty()) {
            manifest.ids().stream()
                    .filter(id -> !answered.contains(id))
                    .forEach(id -> faults.add(new Fault("missing", id, lines.get(id))));
        }
        if (!faults.isEmpty()) {
            throw refusal(faults);
        }
        return answered.size();
    }

    /** A spreadsheet turns 007 into 7, and a data frame 7 into 7.0. That is mended where only one Case can be meant. */
    private String resolve(String id) {
        String value = ids.contains(id) ? null : Rows.byValue(id);
        if (value == null) {
            return id;
        }
        if (byValue.isEmpty()) {
            ids.forEach(each -> byValue.merge(requireNonNullElse(Rows.byValue(each), ""), each, (_, _) -> ""));
        }
        String meant = byValue.getOrDefault(value, "");
        return meant.isEmpty() ? id : meant;
    }

    private static ObjectNode withUsage(Rows.Line line, ObjectNode row) {
        for (String field : List.of("latency_ms", "tokens", "cost")) {
            JsonNode value = line.get(field);
            if (!line.isBlank(value)) {
                line.requireOneReading(value, "a `" + field + "`");
                String text = value.asString("").strip();
                // A comma before three digits sets off thousands; any other is a spreadsheet's decimal comma.
                text = text.matches("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?")
                        ? text.replace(",", "")
                        : text.replace(',', '.');
                if (!text.matches("(\\d{1,15}\\.?\\d{0,40}|\\.\\d{1,40})([eE][-+]?\\d{1,2})?")) {
                    throw line.fault("has a `" + field + "` that is not a number of 0 or more");
                }
                row.put(field, Double.parseDouble(text));
            }
        }
        return row;
    }

    private Problem refusal(List<Fault> faults) {
        String listed = faults.stream()
                .limit(IN_MESSAGE)
                .map(fault -> (fault.line() == null ? "" : "line " + fault.line() + ": ") + fault.kind() + " Case "
                        + Texts.quote(fault.caseId()))
                .collect(Collectors.joining("; "));
        return Problem.invalid(
                        file + " does not match the manifest: " + listed
                                + (faults.size() > IN_MESSAGE
                                        ? "; and " + (faults.size() - IN_MESSAGE) + " more, in `details.faults`."
                                        : "."),
                        "Give each Case one output. --allow-partial lets some be missing.")
                .with("faults", faults);
    }
}
