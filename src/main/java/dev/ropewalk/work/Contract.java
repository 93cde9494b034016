package dev.ropewalk.work;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a task asks for. A change to it voids an approval, and tells whoever is working on it. */
public record Contract(
        String title,
        @Nullable String description,
        List<String> acceptance,
        Map<String, String> specs,
        List<String> paths,
        List<Check> checks) {
    /** Leaves room, in the largest reply, for the dependencies and the checkpoint. */
    public static final int MOST_BYTES = 180_000;

    private record Specs(Map<String, String> specs) {}

    public static Contract of(Tx tx, Task task) {
        return tx.one(
                        "select description, acceptance, specs, checks from task_texts where task_id = ?",
                        row -> new Contract(
                                task.title(),
                                row.textOrNull("description"),
                                row.jsonList("acceptance", String.class),
                                specs(row.text("specs")),
                                task.paths(),
                                row.jsonList("checks", Check.class)),
                        task.id())
                .orElseThrow();
    }

    /** Covers all but the specs. */
    public String hash() {
        return ContextHash.part(Json.text(new Contract(title, description, acceptance, Map.of(), paths, checks)));
    }

    public String specsHash() {
        return ContextHash.part(Json.text(specs));
    }

    public Contract withinLimit() {
        int bytes = Json.bytes(this).length;
        if (bytes > MOST_BYTES) {
            throw Problem.tooLarge(
                    "The contract of " + Texts.quote(title) + " is " + bytes + " bytes; the most is " + MOST_BYTES
                            + ".",
                    "Split the task, or keep long specs in the repository and name their paths.");
        }
        return this;
    }

    private static Map<String, String> specs(String json) {
        return json.equals("{}")
                ? Map.of()
                : Json.read("{\"specs\":" + json + "}", Specs.class).specs();
    }
}
