package dev.ropewalk.client.imports;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Texts;
import dev.ropewalk.core.Warnings;
import dev.ropewalk.work.plan.Fields;
import dev.ropewalk.work.transfer.Holds;
import dev.ropewalk.work.transfer.Item;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A task as a reader gathers it, before it is fitted to the ledger's limits. */
final class Draft {
    /** The spec that keeps the fields for which the ledger has no place. */
    private static final String OTHER_FIELDS = "Imported fields";

    private static final int LONGEST_ID = 150;
    private static final int MOST_TITLE = Fields.TITLE;
    private static final int MOST_LABEL = 100;
    private static final int MOST_LABELS = 50;

    /** Its place in the source, for messages. */
    final String where;

    final String id;
    final String title;
    final List<String> acceptance = new ArrayList<>();
    final Map<String, String> specs = new LinkedHashMap<>();
    final SequencedSet<String> labels = new LinkedHashSet<>();
    final Set<String> paths = new LinkedHashSet<>();
    final Set<String> dependsOn = new LinkedHashSet<>();
    final List<Item.Comment> comments = new ArrayList<>();
    String description = "";
    String parent = "";
    String workstream = "";
    String status = "";
    String priority = "";

    @Nullable
    Instant createdAt;

    Draft(String where, String id, String title) {
        this.where = where;
        this.id = id.strip();
        this.title = title.strip();
    }

    void spec(String name, String text) {
        if (!text.isBlank()) {
            specs.merge(shortened(name), text.strip(), (before, more) -> before + "\n\n" + more);
        }
    }

    void otherField(String name, String value) {
        if (!value.isBlank()) {
            specs.merge(OTHER_FIELDS, name + ": " + value.strip(), (before, more) -> before + "\n" + more);
        }
    }

    /** A time that cannot be read for certain is kept as it was written. */
    void created(String name, String value) {
        createdAt = Words.time(value);
        if (createdAt == null) {
            otherField(name, value);
        }
    }

    /** As the hub takes it. What does not fit a field of the ledger moves into a spec, so nothing is lost. */
    Item item(String uniqueId, Warnings warnings) {
        Words.Standing standing = Words.standing(status);
        Integer rank = Words.priority(priority).orElse(null);
        if (rank == null && !priority.isBlank()) {
            warnings.add("Given the usual priority, as theirs is not understood", uniqueId + " has " + priority);
            otherField("priority", priority);
        }
        switch (standing) {
            case BEGUN -> warnings.add(Gathered.BEGUN, uniqueId);
            case UNKNOWN ->
                warnings.add("Open, with their status as a label, as it is not understood", uniqueId + " is " + status);
            case ON_HOLD ->
                warnings.add("On hold, as at their source, until `ropewalk task answer` releases them", uniqueId);
            case OPEN, FINISHED, ABANDONED -> {}
        }
        if (standing == Words.Standing.ON_HOLD) {
            labels.addFirst(Holds.LABEL);
        }
        if (standing == Words.Standing.UNKNOWN || standing == Words.Standing.ON_HOLD) {
            labels.add(status.toLowerCase(Locale.ROOT));
        }
        if (title.length() >= MOST_TITLE) {
            spec("Full title", title);
        }
        List<String> kept = labels.stream()
                .filter(label -> !label.isBlank() && label.length() <= MOST_LABEL)
                .limit(MOST_LABELS)
                .toList();
        otherField(
                "more labels",
                String.join(
                        ", ",
                        labels.stream()
                                .filter(label -> !label.isBlank() && !kept.contains(label))
                                .toList()));
        var fields = new Fields(
                description.isBlank() ? null : description,
                acceptance.stream().filter(each -> !each.isBlank()).toList(),
                specs,
                List.copyOf(paths),
                null,
                rank,
                kept,
                workstream.toLowerCase(Locale.ROOT).replace(' ', '-'),
                shortened(parent),
                dependsOn.stream()
                        .filter(each -> !each.isBlank())
                        .map(Draft::shortened)
                        .toList());
        return new Item(
                uniqueId,
                Texts.cut(title, MOST_TITLE - 1),
                standing.state,
                fields,
                id.isEmpty() ? null : List.of(uniqueId),
                createdAt,
                null,
                comments.stream().filter(comment -> !comment.text().isBlank()).toList());
    }

    /** A title that stands in for an id may be too long for one. */
    static String shortened(String name) {
        return name.length() <= LONGEST_ID
                ? name
                : Texts.cut(name, LONGEST_ID) + Hashes.sha256(Item.ref(name)).substring(0, 12);
    }
}
