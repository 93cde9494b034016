package dev.ropewalk.client.imports;

import dev.ropewalk.core.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** A Task Master {@code tasks.json}, read one task at a time. Ids repeat between tags, so all but master's get a prefix. */
final class TaskMasterFile {
    private static final String USUAL_TAG = "master";

    private final Path file;
    private final Gathered into;
    private boolean hasTasks;

    private TaskMasterFile(Path file, Gathered into) {
        this.file = file;
        this.into = into;
    }

    static void read(Path file, Gathered into) {
        var reader = new TaskMasterFile(file, into);
        try (JsonParser parser = Sources.JSON.createParser(file)) {
            parser.nextToken();
            reader.readObject(parser, USUAL_TAG, true);
            if (!reader.hasTasks || parser.nextToken() != null) {
                throw Problem.invalid(
                        file + " is JSON, but neither one object with a list `tasks` nor a task on each line.",
                        "Name a Task Master tasks.json, a beads issues.jsonl or an export.");
            }
        }
    }

    /** The file's own object, or a tag's. Older files have no tags, and their tasks at the top. */
    private void readObject(JsonParser parser, String tag, boolean isTop) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken value = parser.nextToken();
            if (name.equals("tasks") && value == JsonToken.START_ARRAY) {
                hasTasks = true;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    String where = file.getFileName() + ", line "
                            + parser.currentTokenLocation().getLineNr();
                    readTask(where, parser.readValueAsTree(), tag);
                }
            } else if (isTop && value == JsonToken.START_OBJECT) {
                readObject(parser, name, false);
            } else {
                parser.skipChildren();
            }
        }
    }

    private void readTask(String where, JsonNode object, String tag) {
        String prefix = tag.equals(USUAL_TAG) ? "" : tag + ":";
        var fields = new Entries(where, object);
        List<JsonNode> subtasks = fields.items("subtasks");
        String id = fields.text("id");
        Draft task = fields.draft(id.isEmpty() ? "" : prefix + id);
        fields.texts("dependencies").forEach(other -> task.dependsOn.add(prefix + other));
        String parent = add(task, fields, tag);

        Set<String> siblings =
                subtasks.stream().map(each -> Entries.text(each.path("id"))).collect(Collectors.toSet());
        for (JsonNode each : subtasks) {
            var own = new Entries(where + ", in a subtask", each);
            String local = own.text("id");
            Draft subtask =
                    own.draft(local.isEmpty() ? "" : local.contains(".") ? prefix + local : parent + "." + local);
            subtask.parent = parent;
            subtask.priority = task.priority;
            for (String other : own.texts("dependencies")) {
                boolean isSibling = siblings.contains(other) && !other.contains(".");
                subtask.dependsOn.add(isSibling ? parent + "." + other : prefix + other);
            }
            List.of("parentId", "parentTaskId").forEach(own::take);
            add(subtask, own, tag);
        }
    }

    private String add(Draft draft, Entries fields, String tag) {
        String priority = fields.text("priority");
        draft.priority = priority.isEmpty() ? draft.priority : priority;
        draft.status = fields.text("status");
        draft.description = fields.text("description");
        draft.acceptance.addAll(Words.checklist(String.join("\n", fields.texts("acceptanceCriteria")), true));
        draft.spec("Details", fields.text("details"));
        draft.spec("Test strategy", fields.text("testStrategy"));
        if (!tag.equals(USUAL_TAG)) {
            draft.labels.add(tag);
        }
        fields.keepTheRest(draft);
        return into.add(draft);
    }
}
