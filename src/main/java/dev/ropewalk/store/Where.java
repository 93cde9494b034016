package dev.ropewalk.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition that is put together from filters, with its parameters in order. */
public final class Where {
    private final StringBuilder sql;
    private final List<Object> parameters;

    public Where(String condition, Object... values) {
        sql = new StringBuilder(condition);
        parameters = new ArrayList<>(Arrays.asList(values));
    }

    public Where and(String condition, Object... values) {
        sql.append(" and ").append(condition);
        parameters.addAll(Arrays.asList(values));
        return this;
    }

    public Where andIfGiven(String condition, @Nullable Object value) {
        return value == null ? this : and(condition, value);
    }

    /** Limits a column to some values. No values set no limit. */
    public Where andAmong(String column, Collection<?> values) {
        return values.isEmpty() ? this : and(column + " in (" + Tx.marks(values.size()) + ")", values.toArray());
    }

    public String sql() {
        return sql.toString();
    }

    /** Its parameters, and then those of the rest of the statement. */
    public Object[] parameters(Object... following) {
        return Stream.concat(parameters.stream(), Arrays.stream(following)).toArray();
    }
}
