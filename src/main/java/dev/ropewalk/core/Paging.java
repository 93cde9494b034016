package dev.ropewalk.core;

import org.jspecify.annotations.Nullable;

/** The input of a list that has no filters. */
public record Paging(
        @Arg(value = Page.LIMIT_DOC, min = 1, max = Limits.LARGEST_PAGE) @Nullable
        Integer limit,

        @Arg(Page.CURSOR_DOC) @Nullable String cursor) {}
