package dev.ropewalk.client.imports;

import dev.ropewalk.client.CsvTable;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** A table with a row for each task. */
final class CsvFile {
    private static final Pattern LIST = Pattern.compile("[,;|\\n]");

    private CsvFile() {}

    static void read(Path file, Gathered into) throws IOException {
        CsvTable table =
                CsvTable.find(file, "title", names -> CsvColumns.of(names).score());
        CsvColumns columns = CsvColumns.of(table.names());
        if (!columns.rivalTitles().isEmpty()) {
            throw Problem.invalid(
                    file + " has several columns that could hold the titles: "
                            + String.join(", ", columns.rivalTitles()) + ".",
                    "Rename the right one to Title; nothing was imported.");
        }
        table.read(row -> into.add(draft(file.getFileName() + ", row " + row.number(), columns, row.cells())));
    }

    private static Draft draft(String where, CsvColumns columns, List<String> cells) {
        var draft = new Draft(
                where, Words.id(columns.cell(CsvColumns.Kind.ID, cells)), columns.cell(CsvColumns.Kind.TITLE, cells));
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            switch (columns.kinds().get(i)) {
                case ID, TITLE -> {}
                case DESCRIPTION -> draft.description = cell;
                case STATUS -> draft.status = cell;
                case PRIORITY -> draft.priority = cell;
                case PARENT -> draft.parent = Words.id(cell);
                case WORKSTREAM -> draft.workstream = cell;
                case CREATED -> draft.created(columns.names().get(i), cell);
                case ACCEPTANCE -> draft.acceptance.addAll(Words.checklist(cell, true));
                case LABELS -> draft.labels.addAll(list(cell));
                case PATHS -> draft.paths.addAll(list(cell));
                case DEPENDS_ON ->
                    list(cell).stream()
                            .flatMap(each -> ids(each, columns).stream())
                            .map(Words::id)
                            .forEach(draft.dependsOn::add);
                case OTHER -> draft.otherField(columns.names().get(i), cell);
            }
        }
        return draft;
    }

    /** Ids may also be set apart by spaces; a title, which has words with no digit, may not. */
    private static List<String> ids(String text, CsvColumns columns) {
        List<String> words = List.of(text.split("\\s+", -1));
        boolean allIds = words.stream().allMatch(word -> word.chars().anyMatch(Character::isDigit));
        return allIds && columns.kinds().contains(CsvColumns.Kind.ID) ? words : List.of(text);
    }

    private static List<String> list(String cell) {
        return Arrays.stream(LIST.split(cell, -1))
                .map(String::strip)
                .filter(each -> !each.isEmpty())
                .toList();
    }
}
