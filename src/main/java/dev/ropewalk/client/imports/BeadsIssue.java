package dev.ropewalk.client.imports;

import dev.ropewalk.work.transfer.Item;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** One line of a beads {@code issues.jsonl}. */
final class BeadsIssue {
    private static final Set<String> NOT_WORK = Set.of("agent", "convoy", "message");
    private static final Set<String> BLOCKING = Set.of("", "blocks", "conditional-blocks", "waits-for");
    private static final List<String> DERIVED = List.of("dependency_count", "dependent_count", "comment_count");

    private BeadsIssue() {}

    static void read(Entries issue, Gathered into) {
        Draft draft = issue.draft(issue.text("id"));
        draft.status = issue.text("status");
        String type = issue.text("issue_type");
        String reason = whyNoTask(issue, draft.status, type);
        if (!reason.isEmpty()) {
            into.tally("Left out, as " + reason, draft.id.isEmpty() ? draft.where : draft.id);
            return;
        }
        draft.description = issue.text("description");
        draft.priority = issue.text("priority");
        draft.parent = issue.text("parent");
        draft.created("created_at", issue.text("created_at"));
        draft.acceptance.addAll(Words.checklist(String.join("\n", issue.texts("acceptance_criteria")), true));
        draft.spec("Design", issue.text("design"));
        draft.spec("Notes", issue.text("notes"));
        draft.labels.addAll(issue.texts("labels"));
        if (!type.equals("task")) {
            draft.labels.add(type);
        }
        issue.items("dependencies").forEach(edge -> link(draft, edge));
        for (JsonNode comment : issue.items("comments")) {
            draft.comments.add(new Item.Comment(
                    Entries.text(comment.path("author")),
                    Words.time(Entries.text(comment.path("created_at"))),
                    Entries.text(comment.isObject() ? comment.path("text") : comment)));
        }
        DERIVED.forEach(issue::take);
        issue.keepTheRest(draft);
        into.add(draft);
    }

    private static String whyNoTask(Entries issue, String status, String type) {
        if (!Set.of("", "issue").contains(issue.text("_type"))) {
            return "records that are not issues";
        } else if (status.equalsIgnoreCase("tombstone")) {
            return "deleted";
        } else if (issue.take("ephemeral").asBoolean(false)) {
            return "ephemeral notes of agents";
        } else if (issue.take("is_template").asBoolean(false)) {
            return "templates";
        }
        return NOT_WORK.contains(type) ? "records of agents, convoys and messages" : "";
    }

    private static void link(Draft draft, JsonNode edge) {
        String type = Entries.text(edge.path("type"));
        String other = Entries.text(edge.isObject() ? edge.path("depends_on_id") : edge);
        if (BLOCKING.contains(type)) {
            draft.dependsOn.add(other);
        } else if (type.equals("parent-child") && (draft.parent.isEmpty() || draft.parent.equals(other))) {
            draft.parent = other;
        } else {
            draft.otherField(type.equals("parent-child") ? "other parent" : type, other);
        }
    }
}
