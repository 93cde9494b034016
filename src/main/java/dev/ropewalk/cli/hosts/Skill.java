package dev.ropewalk.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The skill that teaches an agent the work loop. Its last line tells an older version from one that a person edited. */
final class Skill {
    private static final String SEAL = "<!-- written by ropewalk configure: ";

    private Skill() {}

    static Edit install(Path file) {
        try (InputStream packed = requireNonNull(Skill.class.getResourceAsStream("/SKILL.md"))) {
            return unedited(file).to(sealed(new String(packed.readAllBytes(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Edit remove(Path file) {
        return unedited(file).to("");
    }

    private static Edit unedited(Path file) {
        Edit edit = Edit.of(file);
        // Git may have changed the line endings of a skill that is checked in.
        String text = edit.before().replace("\r\n", "\n");
        if (!text.isEmpty() && !text.equals(sealed(text.substring(0, Math.max(0, text.lastIndexOf(SEAL)))))) {
            throw Problem.conflict(
                    "skill_edited",
                    file + " has been edited.",
                    "Nothing was changed. Move it to a skill of another name, or delete it, and run this again.");
        }
        return edit;
    }

    private static String sealed(String body) {
        return body + SEAL + Hashes.sha256(body).substring(0, 12) + " -->\n";
    }
}
