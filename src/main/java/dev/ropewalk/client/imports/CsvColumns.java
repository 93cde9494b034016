package dev.ropewalk.client.imports;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What each column of a table holds, going by its name. */
record CsvColumns(List<String> names, List<Kind> kinds) {
    /** The best name comes first. Only a list may be spread over several columns, as Jira spreads labels. */
    enum Kind {
        TITLE(false, "title", "tasktitle", "summary", "taskname", "subject", "task", "name"),
        ID(false, "issuekey", "id", "taskid", "issueid", "key", "ref", "number"),
        DESCRIPTION(false, "description", "body", "details"),
        STATUS(false, "status", "state"),
        PRIORITY(false, "priority"),
        PARENT(false, "parentkey", "parent", "parentid", "parenttask", "parenttaskid"),
        WORKSTREAM(false, "workstream"),
        CREATED(false, "createdat", "created", "createddate"),
        ACCEPTANCE(true, "acceptance", "acceptancecriteria"),
        LABELS(true, "labels", "label", "tags"),
        PATHS(true, "paths"),
        DEPENDS_ON(true, "dependson", "dependencies", "blockedby"),
        OTHER(false);

        private final boolean isList;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> names;

        Kind(boolean isList, String... names) {
            this.isList = isList;
            this.names = List.of(names);
        }
    }

    static CsvColumns of(List<String> names) {
        List<String> plain = names.stream().map(Words::plain).toList();
        List<Kind> kinds = new ArrayList<>(Collections.nCopies(names.size(), Kind.OTHER));
        for (Kind kind : Kind.values()) {
            for (String name : kind.names) {
                for (int i = 0; i < plain.size(); i++) {
                    if (plain.get(i).equals(name) && (kind.isList || !kinds.contains(kind))) {
                        kinds.set(i, kind);
                    }
                }
            }
        }
        return new CsvColumns(names, kinds);
    }

    /** The columns that could each be the title, when none is plainly it. */
    List<String> rivalTitles() {
        List<String> rivals = names.stream()
                .filter(name -> Kind.TITLE.names.contains(Words.plain(name)))
                .toList();
        boolean isPlain = rivals.stream()
                .map(Words::plain)
                .anyMatch(name -> name.endsWith("title") || name.equals("summary") || name.equals("taskname"));
        return rivals.size() < 2 || isPlain ? List.of() : rivals;
    }

    /** How much this row looks like a header; 0 if it names no title. */
    long score() {
        return kinds.contains(Kind.TITLE)
                ? kinds.stream().filter(kind -> kind != Kind.OTHER).distinct().count()
                : 0;
    }

    /** Empty if there is no such column, or the row ends before it. */
    String cell(Kind kind, List<String> cells) {
        int index = kinds.indexOf(kind);
        return index < 0 || index >= cells.size() ? "" : cells.get(index);
    }
}
