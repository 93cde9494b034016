package dev.ropewalk.work.transfer;

import dev.ropewalk.access.Projects;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells one source from another. Every Task Master file has a task 1, so an id alone would let one backlog overwrite
 * another; and a path alone would let a second checkout double the first.
 */
public final class Origins {
    /** How the origin of an export begins. Its project's id follows. */
    public static final String EXPORT = "project:";

    private Origins() {}

    static String of(Tx tx, long project) {
        return EXPORT + Projects.get(tx, project).id();
    }

    /** The given origin, unless it is new and at least half the ids that it shares with an earlier one mean the same task. */
    static String recognize(Tx tx, long project, String given, List<Importing.Sample> samples) {
        if (given.startsWith(EXPORT)
                || tx.exists("select 1 from imported_tasks where project_id = ? and origin = ?", project, given)) {
            return given;
        }
        Map<String, Integer> votes = new TreeMap<>();
        for (Importing.Sample sample : samples) {
            tx.list(
                            "select i.origin, t.title, x.description from imported_tasks i join tasks t on t.id = i.task_id"
                                    + " join task_texts x on x.task_id = t.id where i.project_id = ? and i.ref = ?",
                            row -> Map.entry(
                                    row.text("origin"),
                                    agrees(sample, row.text("title"), row.textOrNull("description"))),
                            project,
                            Item.ref(sample.id()))
                    .forEach(vote -> votes.merge(vote.getKey(), vote.getValue() ? 1 : -1, Integer::sum));
        }
        return votes.entrySet().stream()
                .filter(vote -> vote.getValue() >= 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(given);
    }

    private static boolean agrees(Importing.Sample sample, String title, @Nullable String description) {
        boolean sameText = Objects.equals(
                description == null ? null : Texts.cut(description, Importing.SAMPLED_TEXT), sample.description());
        return sample.title() == null ? sameText : title.equals(sample.title()) || (sameText && description != null);
    }
}
