package dev.ropewalk.client.imports;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Tells which tracker a path came from, and has its reader read it. */
final class Sources {
    static final String MEND = "Nothing was imported. Mend the file and import it again.";

    /** Keeps a number as it was written, since the subtask 4.10 is not 4.1. */
    static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Limits.REQUEST_BYTES)
                            .build())
                    .build())
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final long LARGEST_FILE = 2L << 30;
    private static final List<String> USUAL_FILES = List.of(
            ".beads/issues.jsonl", "issues.jsonl", ".taskmaster/tasks/tasks.json", "tasks/tasks.json", "tasks.json");
    private static final Set<String> OF_ONE_TASK = Set.of("id", "title", "_type", Export.MARK);

    private Sources() {}

    /** The file, or Backlog.md folder, that a path means. A project's root means the one backlog in it. */
    static Path locate(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return path.toRealPath();
        }
        List<Path> found = Stream.concat(
                        Stream.of("", "backlog", ".backlog").map(path::resolve).filter(BacklogFolder::isOne),
                        USUAL_FILES.stream().map(path::resolve).filter(Files::isRegularFile))
                .toList();
        if (found.size() != 1) {
            throw Problem.invalid(
                    path
                            + (found.isEmpty()
                                    ? " holds no backlog that can be read."
                                    : " holds several backlogs: " + found + "."),
                    "Name a Backlog.md folder, a beads issues.jsonl, a Task Master tasks.json, a CSV file or an export.");
        }
        return found.getFirst().toRealPath();
    }

    static void read(Path source, Gathered into) {
        try {
            if (Files.isDirectory(source)) {
                new BacklogFolder(source).read(into);
            } else if (Files.size(source) > LARGEST_FILE) {
                throw Problem.tooLarge(source + " is over 2 GiB.", "Import it in parts.");
            } else if (!isJson(source)) {
                CsvFile.read(source, into);
            } else if (hasOneTaskPerValue(source)) {
                readValues(source, into);
            } else {
                TaskMasterFile.read(source, into);
            }
        } catch (IOException e) {
            throw Failures.file("read", source, e);
        } catch (UncheckedIOException e) {
            throw Failures.file("read", source, requireNonNull(e.getCause()));
        } catch (JacksonException e) {
            throw unparsable(source, e);
        }
    }

    static Problem unparsable(Path file, JacksonException cause) {
        String line = cause.getLocation() == null
                ? ""
                : ", line " + cause.getLocation().getLineNr();
        return Problem.invalid(
                file + line + " cannot be parsed: " + Texts.cut(String.valueOf(cause.getOriginalMessage()), 300), MEND);
    }

    private static boolean isJson(Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        try (InputStream in = Files.newInputStream(file)) {
            return name.matches(".*\\.(json|jsonl|ndjson)") || in.read() == '{';
        }
    }

    private static boolean hasOneTaskPerValue(Path file) {
        try (JsonParser parser = JSON.createParser(file)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return true;
            }
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (parser.nextToken().isScalarValue() && OF_ONE_TASK.contains(name)) {
                    return true;
                }
                parser.skipChildren();
            }
            return false;
        }
    }

    private static void readValues(Path file, Gathered into) {
        try (MappingIterator<JsonNode> values = JSON.readerFor(JsonNode.class).readValues(file)) {
            while (values.hasNextValue()) {
                String where = file.getFileName() + ", line "
                        + values.parser().currentTokenLocation().getLineNr();
                JsonNode value = values.nextValue();
                if (value instanceof ObjectNode line && line.has(Export.MARK)) {
                    Export.read(where, line, into);
                } else {
                    BeadsIssue.read(new Entries(where, value), into);
                }
            }
        }
    }
}
