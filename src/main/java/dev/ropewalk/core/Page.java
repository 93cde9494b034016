package dev.ropewalk.core;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list. A cursor is the sort key of the page's last item, so writes between two pages can neither skip
 * nor repeat an item.
 */
public record Page<T>(List<T> items, @Nullable String nextCursor) {
    public static final String LIMIT_DOC = "How many to return; 20 unless given.";
    public static final String CURSOR_DOC = "The `next_cursor` of the page before.";

    /** Room for the reply's other fields. */
    private static final int ENVELOPE_BYTES = 2_000;

    /** How many rows to fetch: one more than asked for, which shows whether there is a next page. */
    public static int fetch(@Nullable Integer limit) {
        return size(limit) + 1;
    }

    /** The page that the fetched rows give: no more than {@code limit} of them, and no more than fit in a reply. */
    public static <T> Page<T> of(List<T> fetched, @Nullable Integer limit, Function<T, Object> sortKey) {
        int size = size(limit);
        int room = (size > Limits.PAGE ? Limits.LARGEST_REPLY_BYTES : Limits.REPLY_BYTES) - ENVELOPE_BYTES;
        List<T> items = fitting(fetched.subList(0, Math.min(size, fetched.size())), room);
        boolean more = items.size() < fetched.size();
        return new Page<>(items, more ? sortKey.apply(items.getLast()).toString() : null);
    }

    /** The first items whose JSON fits in that many bytes; always at least one, so that paging gets on. */
    public static <T> List<T> fitting(List<T> items, int bytes) {
        int count = 0;
        for (T item : items) {
            bytes -= Json.bytes(item).length + 1;
            if (bytes < 0 && count > 0) {
                break;
            }
            count++;
        }
        return items.subList(0, count);
    }

    /** The sort key in a cursor of a list that is ordered by number, or {@code start} on the first page. */
    public static long position(@Nullable String cursor, long start) {
        try {
            return cursor == null ? start : Long.parseLong(cursor);
        } catch (NumberFormatException e) {
            throw Problem.invalidField(
                    "cursor", "did not come from this list", "Pass `next_cursor` unchanged, or leave it out.");
        }
    }

    private static int size(@Nullable Integer limit) {
        return limit == null ? Limits.PAGE : limit;
    }
}
