package dev.ropewalk.client.evals;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.client.CsvTable;
import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Reads Cases or results from JSON Lines, a JSON list or CSV. No error quotes a value, which may be held out. */
final class Rows {
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern TWO_WAYS = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final String MEND = "Mend the file and try again; nothing was changed.";

    /** A row, whose fields are found whatever their case, spaces and dashes. Only a table has a separator; its values are all text. */
    record Line(
            Path file, long line, JsonNode fields, @Nullable Character separator) {
        JsonNode get(String... names) {
            for (String name : names) {
                if (fields.has(name)) {
                    return fields.path(name);
                }
            }
            return MissingNode.getInstance();
        }

        /** Whether a value says nothing. */
        boolean isBlank(JsonNode value) {
            return value.isMissingNode()
                    || value.isNull()
                    || (value.isString() && value.asString().isBlank());
        }

        /** A table with semicolons may come from where 1,250 is a fraction and 1.250 is thousands, or may not. */
        void requireOneReading(JsonNode number, String what) {
            if (Objects.equals(separator, ';')
                    && TWO_WAYS.matcher(number.asString("").strip()).matches()) {
                throw fault(
                        "has " + what
                                + " that may be a fraction or thousands; write it without a thousands mark, or with a fourth decimal");
            }
        }

        /** The text of an id. A number that a data frame wrote as 7.0 is 7. */
        String id(JsonNode value) {
            if (value.isContainer()) {
                throw fault("has an id that is neither text nor a number");
            }
            return value.isNumber()
                    ? requireNonNullElse(byValue(value.asString()), value.asString())
                    : value.asString().replace('\u00a0', ' ').strip();
        }

        /** The row as a line for the hub. */
        byte[] toLine(ObjectNode row) {
            byte[] bytes = Json.bytes(row);
            if (bytes.length > Limits.EVAL_ROW_BYTES) {
                throw Problem.tooLarge(file + ", line " + line + " is longer than 1 MiB.", "Shorten it.");
            }
            return bytes;
        }

        Problem fault(String fault) {
            return Problem.invalid(file + ", line " + line + " " + fault + ".", MEND);
        }
    }

    private static final Pattern DIGITS = Pattern.compile("\\d{1,40}(\\.\\d{1,40})?");

    private final Path file;
    private final Map<String, String> known;
    private final BiConsumer<Line, String> unknown;
    private final Map<String, String> seen = new HashMap<>();

    /** @param known the names that are looked for; a table's header must have the first */
    private Rows(Path file, List<String> known, BiConsumer<Line, String> unknown) {
        this.unknown = unknown;
        this.file = file;
        this.known = known.stream().collect(Collectors.toMap(Rows::plain, name -> name, (first, _) -> first));
    }

    /** A row has only the known fields. {@code unknown} is told each other name, in lower case and without signs. */
    static void read(Path file, List<String> known, BiConsumer<Line, String> unknown, Consumer<Line> each) {
        try {
            var rows = new Rows(file, known, unknown);
            if (file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(csv|tsv)")) {
                rows.table(known.getFirst(), each);
            } else {
                rows.json(each);
            }
        } catch (IOException e) {
            throw Failures.file("read", file, e);
        } catch (UncheckedIOException e) {
            throw Failures.file("read", file, requireNonNull(e.getCause()));
        }
    }

    /** What ids such as 007, 7 and 7.0 have in common, which is all that a spreadsheet keeps of them. */
    static @Nullable String byValue(String id) {
        return DIGITS.matcher(id).matches()
                ? new BigDecimal(id).stripTrailingZeros().toPlainString()
                : null;
    }

    private void table(String needed, Consumer<Line> each) throws IOException {
        CsvTable table = CsvTable.find(file, needed, names -> {
            List<String> found = names.stream()
                    .map(name -> known.get(plain(name)))
                    .filter(Objects::nonNull)
                    .toList();
            return found.contains(needed) ? found.size() : 0;
        });
        table.read(row -> {
            Line line = new Line(file, row.line(), Json.object(), table.separator());
            for (int i = 0; i < table.names().size(); i++) {
                put(
                        line,
                        table.names().get(i),
                        StringNode.valueOf(
                                i < row.raw().size() ? row.raw().get(i).replace("\r\n", "\n") : ""));
            }
            each.accept(line);
        });
    }

    private void json(Consumer<Line> each) throws IOException {
        ObjectReader reader = Json.exact().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        long number = 1;
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser = reader.createParser(in)) {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                number = parser.currentTokenLocation().getLineNr();
                Line line = new Line(file, number, Json.object(), null);
                if (token == JsonToken.START_OBJECT) {
                    JsonNode row = reader.readTree(parser);
                    row.forEachEntry((name, value) -> put(line, name, value));
                    each.accept(line);
                } else if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    throw line.fault("is not a JSON object");
                }
            }
        } catch (JacksonException e) {
            long at = e.getLocation() == null ? number : e.getLocation().getLineNr();
            throw Problem.invalid(
                    file + ", line " + at + " is not JSON in UTF-8, is cut short or has a name twice"
                            + (at > number ? "; the last object began on line " + number : "") + ".",
                    "Write one object on each line, or a list of objects. A table's name must end in .csv.");
        }
    }

    private void put(Line line, String name, JsonNode value) {
        String field = seen.size() < 1_000 ? seen.computeIfAbsent(name, _ -> field(line, name)) : field(line, name);
        if (!field.isEmpty() && ((ObjectNode) line.fields()).replace(field, value) != null) {
            throw line.fault("has two fields named " + Texts.quote(field));
        }
    }

    private String field(Line line, String name) {
        if (!known.containsKey(plain(name))) {
            unknown.accept(line, plain(name));
        }
        return known.getOrDefault(plain(name), "");
    }

    private static String plain(String name) {
        return NOT_A_LETTER.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
