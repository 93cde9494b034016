package dev.ropewalk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A table as people save it. Its header is the row, under the separator, that names the most known columns.
 *
 * @param header the number of that row
 */
public record CsvTable(Path file, char separator, long header, List<String> names) {
    private static final int ROWS_ABOVE_HEADER = 20;

    /**
     * A row that is not empty.
     *
     * @param number as a spreadsheet counts
     * @param line where it starts, as an editor counts
     * @param cells trimmed, and without the empty ones at the end
     * @param raw as they were written
     */
    public record Line(long number, long line, List<String> cells, List<String> raw) {}

    /** Finds the header. {@code score} says how much a row looks like one: 0 if it lacks the column {@code needed}. */
    public static CsvTable find(Path file, String needed, ToLongFunction<List<String>> score) throws IOException {
        CsvTable best = null;
        long bestScore = 0;
        for (char separator : ",;\t|".toCharArray()) {
            try (CSVParser parser = open(file, separator)) {
                for (CSVRecord record : (Iterable<CSVRecord>) parser.stream().limit(ROWS_ABOVE_HEADER + 1)::iterator) {
                    List<String> names = cells(record);
                    long own = score.applyAsLong(names);
                    if (own > bestScore) {
                        best = new CsvTable(file, separator, record.getRecordNumber(), names);
                        bestScore = own;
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
                    file + " has no column named " + needed + " in its first " + ROWS_ABOVE_HEADER + " rows.",
                    "Add a header row that names one, or rename the column that holds it.");
        }
        return best;
    }

    /** Passes on each row below the header, other than the header's repeats. */
    public void read(Consumer<Line> each) throws IOException {
        try (CSVParser parser = open(file, separator)) {
            long line = 1;
            for (CSVRecord record : parser) {
                List<String> cells = cells(record);
                if (record.getRecordNumber() > header && !cells.isEmpty() && !cells.equals(names)) {
                    if (cells.size() > names.size()) {
                        throw Problem.invalid(
                                file.getFileName() + ", row " + record.getRecordNumber()
                                        + " has more cells than the header.",
                                "Nothing was changed. Name that column, or put quotes around a value that holds the separator.");
                    }
                    each.accept(new Line(record.getRecordNumber(), line, cells, record.toList()));
                }
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException broken) {
                throw Problem.invalid(
                        file + " has a stray or unclosed quote: " + broken.getMessage(),
                        "Mend the file and try again; nothing was changed.");
            }
            throw e;
        }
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
