package dev.ropewalk.work;

import dev.ropewalk.core.Arg;
import org.jspecify.annotations.Nullable;

/** A claim about one commit. It counts only while that commit is the delivery's head. */
public record Evidence(
        @Arg(value = "Such as `test`, `build` or `screenshot`.", max = 100)
        String kind,

        @Arg(max = 2_000) String summary,

        @Arg(value = Heads.DOC, pattern = Heads.PATTERN) @Nullable
        String head,

        @Arg(value = URL_DOC, pattern = URL, max = 1_000) @Nullable
        String url) {
    public static final int MOST = 20;
    public static final String URL = "(?i)https?://[^\\s\\p{Cntrl}]+";
    public static final String URL_DOC = "An http or https URL.";

    /** Evidence that names no head is about the one that it came with. */
    public Evidence orAbout(@Nullable String otherHead) {
        return head == null ? new Evidence(kind, summary, otherHead, url) : this;
    }
}
