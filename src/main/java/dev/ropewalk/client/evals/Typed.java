package dev.ropewalk.client.evals;

import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Reads a small file that a person typed, in YAML, TOML or JSON. */
final class Typed {
    static final String NO_BREAK = "a no-break space, as in text copied from a web page";

    private Typed() {}

    static JsonNode read(Path file, ObjectMapper format, String next) {
        String text = TextFiles.read(file).replaceFirst("^\uFEFF", "");
        try {
            return format.reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(text);
        } catch (JacksonException e) {
            String near = e.getLocation() == null
                    ? ""
                    : " near line " + e.getLocation().getLineNr();
            throw Problem.invalid(
                    file + " cannot be read" + near + ": "
                            + Texts.cut(String.valueOf(e.getOriginalMessage()).strip(), 400),
                    text.contains("\u00a0") ? "It holds " + NO_BREAK + ". " + next : next);
        }
    }
}
