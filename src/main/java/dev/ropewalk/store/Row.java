package dev.ropewalk.store;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The current row of a query. Times are stored as milliseconds, flags as 0 or 1, and enums in lower case. */
public final class Row {
    /** Makes a value from a row. */
    @FunctionalInterface
    public interface Mapper<T> {
        T map(Row row) throws SQLException;
    }

    private final ResultSet results;
    private final Map<String, Integer> columns;

    Row(ResultSet results, Map<String, Integer> columns) {
        this.results = results;
        this.columns = columns;
    }

    public String text(String column) throws SQLException {
        return requireNonNull(textOrNull(column), column);
    }

    public @Nullable String textOrNull(String column) throws SQLException {
        return results.getString(index(column));
    }

    /** The number, or 0 for null. */
    public long number(String column) throws SQLException {
        return results.getLong(index(column));
    }

    public @Nullable Long numberOrNull(String column) throws SQLException {
        long value = number(column);
        return value == 0 && results.wasNull() ? null : value;
    }

    public int integer(String column) throws SQLException {
        return Math.toIntExact(number(column));
    }

    public double decimal(String column) throws SQLException {
        return results.getDouble(index(column));
    }

    public boolean flag(String column) throws SQLException {
        return number(column) != 0;
    }

    public byte[] bytes(String column) throws SQLException {
        return requireNonNull(results.getBytes(index(column)), column);
    }

    public Instant time(String column) throws SQLException {
        return Instant.ofEpochMilli(number(column));
    }

    public @Nullable Instant timeOrNull(String column) throws SQLException {
        Long millis = numberOrNull(column);
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    public <E extends Enum<E>> E word(String column, Class<E> type) throws SQLException {
        return Enum.valueOf(type, text(column).toUpperCase(Locale.ROOT));
    }

    public <T> T json(String column, Class<T> type) throws SQLException {
        return Json.read(text(column), type);
    }

    public <T> List<T> jsonList(String column, Class<T> item) throws SQLException {
        return Json.readList(text(column), item);
    }

    private int index(String column) throws SQLException {
        Integer index = columns.get(column);
        if (index == null) {
            index = results.findColumn(column);
            columns.put(column, index);
        }
        return index;
    }
}
