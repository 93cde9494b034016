package dev.ropewalk.client.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;

/** A table with a row for each task. Its header is the row, under the separator, that names the most known columns. */
final class CsvFile {
    private static final int ROWS_ABOVE_HEADER = 20;
    private static final Pattern LIST = Pattern.compile("[,;|\\n]");

    private record Header(char separator, long row, CsvColumns columns) {}

    private CsvFile() {}

    static void read(Path file, Gathered into) throws IOException {
        Header header = findHeader(file);
        try (CSVParser parser = open(file, header.separator())) {
            for (CSVRecord record : parser) {
                List<String> cells = cells(record);
                if (record.getRecordNumber() > header.row()
                        && !cells.isEmpty()
                        && !cells.equals(header.columns().names())) {
                    into.add(draft(file.getFileName() + ", row " + record.getRecordNumber(), header.columns(), cells));
                }
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException broken) {
                throw Problem.invalid(file + " has a stray or unclosed quote: " + broken.getMessage(), Sources.MEND);
            }
            throw e;
        }
    }

    private static Draft draft(String where, CsvColumns columns, List<String> cells) {
        if (cells.size() > columns.names().size()) {
            throw Problem.invalid(
                    where + " has more cells than the header; the last is " + Texts.quote(cells.getLast()) + ".",
                    "Nothing was imported. Name that column, or put quotes around a value that holds the separator.");
        }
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

    private static Header findHeader(Path file) throws IOException {
        Header best = null;
        for (char separator : ",;\t|".toCharArray()) {
            try (CSVParser parser = open(file, separator)) {
                for (CSVRecord record : (Iterable<CSVRecord>) parser.stream().limit(ROWS_ABOVE_HEADER + 1)::iterator) {
                    CsvColumns columns = CsvColumns.of(cells(record));
                    if (columns.score() > (best == null ? 0 : best.columns().score())) {
                        best = new Header(separator, record.getRecordNumber(), columns);
                    }
                }
            } catch (UncheckedIOException e) {
                // Under the wrong separator, quotes look misplaced.
                if (!(e.getCause() instanceof CSVException)) {
                    throw e;
                }
            }
        }
        if (best == null) {
            throw Problem.invalid(
                    file + " has no column named title in its first " + ROWS_ABOVE_HEADER + " rows.",
                    "Add a header row that names one, and save the file as CSV in UTF-8.");
        }
        return best;
    }

    /** Without the empty cells at the end, which spreadsheets add. */
    private static List<String> cells(CSVRecord record) {
        List<String> cells = record.stream()
                .map(cell -> cell.replace('\u00a0', ' ').replace("\r\n", "\n").strip())
                .toList();
        return cells.reversed().stream().dropWhile(String::isEmpty).toList().reversed();
    }

    private static CSVParser open(Path file, char separator) throws IOException {
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .get();
        return format.parse(
                new InputStreamReader(BOMInputStream.builder().setPath(file).get(), UTF_8.newDecoder()));
    }
}
