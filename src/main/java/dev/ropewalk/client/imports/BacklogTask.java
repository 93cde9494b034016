package dev.ropewalk.client.imports;

import dev.ropewalk.work.transfer.Item;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** One Backlog.md task: YAML front matter, then sections under headings. */
record BacklogTask(JsonNode front, String body) {
    private static final YAMLMapper YAML = YAMLMapper.builder()
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    private static final Pattern FRONT_MATTER =
            Pattern.compile("(?s)\\uFEFF?\\s*(---[ \\t]*\\n.*?)\\n---[ \\t]*(?:\\n|\\z)");

    /** Backlog.md has written {@code assignee: @name}, which is not YAML until the name is quoted. */
    private static final Pattern BARE_HANDLE =
            Pattern.compile("(?m)(^(?:assignee|reporter): *\\[?|^ *- +|\\G, *)(@[\\w.-]+)(?= *(?:[,\\]]|$))");

    private static final Pattern MARKER = Pattern.compile("<!-- [A-Z_:]+:(BEGIN|END) -->");
    private static final Pattern COMMENT = Pattern.compile(
            "(?ms)\\s*(?:author: *([^\\n]*)\\n)?created: *([^\\n]*)\\n---\\n(.*?)\\n---(?=\\s*(?:^author:|^created:|\\z))");

    /** Nothing if the file has no front matter, as a folder's readme has not. */
    static Optional<BacklogTask> parse(Path file, String content) {
        String text = content.replace("\r\n", "\n").replace('\r', '\n');
        Matcher front = FRONT_MATTER.matcher(text);
        try {
            return front.lookingAt()
                    ? Optional.of(new BacklogTask(
                            YAML.readTree(BARE_HANDLE.matcher(front.group(1)).replaceAll("$1'$2'")),
                            text.substring(front.end())))
                    : Optional.empty();
        } catch (JacksonException e) {
            throw Sources.unparsable(file, e);
        }
    }

    String id() {
        return Entries.text(front.path("id"));
    }

    /** @param resolve gives the id of the task that a reference means */
    Draft draft(String where, UnaryOperator<String> resolve) {
        var fields = new Entries(where, front);
        Draft draft = fields.draft(fields.text("id"));
        draft.status = fields.text("status");
        draft.priority = fields.text("priority");
        draft.parent = resolve.apply(fields.text("parent_task_id"));
        draft.created("created_date", fields.text("created_date"));
        draft.labels.addAll(fields.texts("labels"));
        draft.labels.addAll(fields.texts("type"));
        fields.texts("dependencies").forEach(other -> draft.dependsOn.add(resolve.apply(other)));
        sections()
                .forEach(
                        (heading, text) -> place(draft, heading, text.toString().strip()));
        fields.keepTheRest(draft);
        return draft;
    }

    private static void place(Draft draft, String heading, String text) {
        switch (Words.plain(heading).replaceFirst("optional$", "")) {
            case "", "description" -> draft.description = (draft.description + "\n\n" + text).strip();
            case "acceptancecriteria" ->
                draft.acceptance.addAll(Words.checklist(text, Words.standing(draft.status) != Words.Standing.FINISHED));
            case "comments" -> {
                Matcher comment = COMMENT.matcher(text);
                int read = 0;
                while (comment.region(read, text.length()).lookingAt()) {
                    draft.comments.add(
                            new Item.Comment(comment.group(1), Words.time(comment.group(2)), comment.group(3)));
                    read = comment.end();
                }
                draft.spec(heading, text.substring(read));
            }
            default -> draft.spec(heading, text);
        }
    }

    /** A heading between a pair of markers, or in a block of code, is part of the text. */
    private Map<String, StringBuilder> sections() {
        Map<String, StringBuilder> sections = new LinkedHashMap<>();
        String heading = "";
        boolean inMarkers = false;
        boolean inCode = false;
        for (String line : body.lines().toList()) {
            Matcher marker = MARKER.matcher(line.strip());
            if (marker.matches()) {
                inMarkers = marker.group(1).equals("BEGIN");
                inCode = false;
            } else if (line.startsWith("## ") && !inMarkers && !inCode) {
                heading = line.substring(3).strip();
            } else {
                inCode ^= line.stripLeading().startsWith("```");
                sections.computeIfAbsent(heading, _ -> new StringBuilder())
                        .append(line)
                        .append('\n');
            }
        }
        return sections;
    }
}
