package dev.ropewalk.code.repo;

import dev.ropewalk.core.Page;
import dev.ropewalk.core.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a listing of one commit, so that a push between two pages changes nothing. */
public record Cursor(String commit, String place) {
    public static final int LONGEST = 6_000;
    public static final int PAGE = 100;
    public static final int LARGEST_PAGE = 1_000;
    public static final String LIMIT_DOC = "How many to return; 100 unless given.";

    private static final Pattern FORM = Pattern.compile("([0-9a-f]{40})\\.([\\w-]+)");

    public static @Nullable Cursor parse(@Nullable String text) {
        if (text == null) {
            return null;
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw foreign();
        }
        return new Cursor(parts.group(1), parts.group(2));
    }

    public static Problem foreign() {
        return Problem.invalidField(
                "cursor", "did not come from this list", "Pass `next_cursor` unchanged, or leave it out.");
    }

    /** The line that ends a page of plain text. */
    public static String footer(String commit, @Nullable String nextCursor) {
        return nextCursor == null
                ? "[commit " + commit.substring(0, 12) + "]"
                : "[more: pass cursor " + nextCursor + "]";
    }

    public long number() {
        long number = Page.position(place, 0);
        if (number < 0) {
            throw foreign();
        }
        return number;
    }

    public String text() {
        return commit + "." + place;
    }
}
