package dev.ropewalk.evals;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of a list that does not change, and so can be read from an offset. */
public record Window(
        @Arg(value = Page.LIMIT_DOC, min = 1, max = Limits.LARGEST_PAGE) @Nullable
        Integer limit,

        @Arg(value = "The `next_offset` of the page before.", max = 100_000_000) @Nullable
        Integer offset) {
    public int start() {
        return requireNonNullElse(offset, 0);
    }

    public int fetch() {
        return Page.fetch(limit);
    }

    /** As many of the fetched items as were asked for and fit in a reply. */
    public <T> List<T> fit(List<T> fetched) {
        return Page.of(fetched, limit, _ -> "").items();
    }

    public @Nullable Integer next(List<?> shown, List<?> fetched) {
        return shown.size() < fetched.size() ? start() + shown.size() : null;
    }
}
