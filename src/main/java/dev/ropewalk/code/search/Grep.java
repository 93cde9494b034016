package dev.ropewalk.code.search;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Cursor;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.PlainText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code code_grep}. */
public record Grep(
        @Arg(value = "An RE2 pattern, matched against each line.", max = 2_000, mayBeEmpty = true)
        String pattern,

        @Arg(value = "Only files that this glob selects, as for ripgrep's `-g`.", max = Glob.LONGEST) @Nullable
        String glob,

        @Arg(value = "Only this file or folder.", max = CodeLimits.PATH) @Nullable
        String path,

        @Arg("Whether letter case is ignored.") @Nullable Boolean ignoreCase,
        @Arg("Whether the pattern is plain text.") @Nullable Boolean literal,

        @Arg(value = "How many lines to show before and after each match.", max = 50) @Nullable
        Integer context,

        @Arg("Matching lines (the default), the files that have any, or only how many lines match.") @Nullable
        Mode mode,

        @Arg(value = Revision.REF_DOC, max = CodeLimits.REF) @Nullable
        String ref,

        @Arg(value = Cursor.LIMIT_DOC, min = 1, max = Cursor.LARGEST_PAGE) @Nullable
        Integer limit,

        @Arg(value = Page.CURSOR_DOC, max = Cursor.LONGEST) @Nullable
        String cursor) {

    /** What to return. */
    public enum Mode {
        CONTENT,
        @JsonAlias("files_with_matches")
        FILES,
        COUNT
    }

    /** A line near a match. */
    public record Line(int line, String text, @Nullable Boolean cut) {}

    /** A matching line. No line of context is given twice. */
    public record Match(
            String path,
            int line,
            String text,

            @Arg("Whether the line is long and only the part around its match is shown.") @Nullable
            Boolean cut,

            @Nullable List<Line> before,
            @Nullable List<Line> after) {}

    /** One page of results. */
    public record Found(
            String commit,
            @Nullable List<Match> matches,
            @Nullable List<String> paths,

            @Arg("How many lines match: in mode `count`, and when one page holds them all.") @Nullable
            Long total,

            @Arg("Binary files that match.") List<String> binary,
            @Nullable String nextCursor)
            implements PlainText {

        /** As ripgrep prints it to a pipe. */
        public List<String> lines() {
            List<String> lines = new ArrayList<>(requireNonNullElse(paths, List.of()));
            if (matches == null && paths == null) {
                lines.add(total + " matching lines");
            }
            for (Match match : requireNonNullElse(matches, List.<Match>of())) {
                addContext(lines, match.path(), match.before());
                lines.add(match.path() + ":" + match.line() + ":" + match.text());
                addContext(lines, match.path(), match.after());
            }
            binary.forEach(path -> lines.add(path + ": binary file matches"));
            return lines;
        }

        private static void addContext(List<String> lines, String path, @Nullable List<Line> context) {
            requireNonNullElse(context, List.<Line>of())
                    .forEach(near -> lines.add(path + "-" + near.line() + "-" + near.text()));
        }

        @Override
        public String asPlainText() {
            List<String> lines = lines();
            return (lines.isEmpty() ? "No matches." : String.join("\n", lines)) + "\n"
                    + Cursor.footer(commit, nextCursor);
        }
    }
}
