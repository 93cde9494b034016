package dev.ropewalk.evals;

import dev.ropewalk.core.ByteLines;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.BiConsumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads a JSON object from each line of a stream. No error quotes a line, which may hold a held-out value. */
public final class JsonLines {
    private JsonLines() {}

    /** Passes on each object with its line's number. */
    public static void read(InputStream in, String what, BiConsumer<Integer, JsonNode> each) {
        var lines = new ByteLines(in, Limits.EVAL_ROW_BYTES + 1);
        try {
            byte[] line;
            for (int number = 1; (line = lines.next()) != null; number++) {
                JsonNode row = parse(line, "Line " + number + " of " + what);
                if (!row.isMissingNode()) {
                    each.accept(number, row);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode parse(byte[] line, String where) {
        if (line.length > Limits.EVAL_ROW_BYTES) {
            throw Problem.tooLarge(where + " is longer than 1 MiB.", "Shorten it.");
        }
        try {
            JsonNode row = Json.exact().readTree(line);
            if (row.isObject() || row.isMissingNode()) {
                return row;
            }
        } catch (JacksonException _) {
            // Refused below, without the parser's words.
        }
        throw Problem.invalid(where + " is not a JSON object.", "Write one object on each line, and nothing else.");
    }
}
