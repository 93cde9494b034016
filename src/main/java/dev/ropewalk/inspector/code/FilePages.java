package dev.ropewalk.inspector.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.code.RepositorySettings;
import dev.ropewalk.code.read.Diffs;
import dev.ropewalk.code.read.Excerpt;
import dev.ropewalk.code.read.Reads;
import dev.ropewalk.code.read.Trees;
import dev.ropewalk.code.search.Grep;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Problem;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Visit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Browsing, searching, comparing and editing. */
public final class FilePages {
    private static final int LINES = 5_000;

    public record Folder(@Nullable String ref, String path, Trees.Tree tree) {}

    public record File(@Nullable String ref, String commit, Excerpt file) {
        /** A form gives back only a whole text in UTF-8 with one kind of line ending, so it edits no other. */
        public boolean isEditable() {
            String text = file.text();
            if (text == null || file.nextOffset() != null || file.cut() != null || text.contains("\uFFFD")) {
                return false;
            }
            String bare = text.replace("\r\n", "");
            return Objects.equals(file.size(), text.getBytes(UTF_8).length)
                    && !bare.contains("\r")
                    && !(text.contains("\r") && bare.contains("\n"));
        }

        public List<Integer> lineNumbers() {
            int first = requireNonNullElse(file.offset(), 1);
            int end = requireNonNullElse(file.nextOffset(), requireNonNullElse(file.totalLines(), 0) + 1);
            return IntStream.range(first, end).boxed().toList();
        }

        public String language() {
            return file.path().replaceFirst(".*[./]", "").toLowerCase(Locale.ROOT);
        }
    }

    public record Searched(
            @Nullable String ref,
            @Nullable String pattern,
            @Nullable String glob,
            boolean literal,
            boolean ignoreCase,
            Grep.@Nullable Found found,
            @Nullable Problem refusal) {}

    public record Branches(RepositorySettings.Settings repository, RepositorySettings.Listed listed) {}

    public record Compared(String head, @Nullable String base, Diffs.Diff diff) {}

    private FilePages() {}

    public static void route(Pages pages) {
        pages.get("/code", FilePages::folder);
        pages.get(
                "/code/file",
                visit -> visit.show("/code", String.valueOf(visit.query("path")), "code/file", file(visit)));
        pages.get("/code/edit", FilePages::edit);
        pages.get("/code/search", FilePages::search);
        pages.get("/code/branches", FilePages::branches);
        pages.get("/code/diff", visit -> {
            String head = requireNonNullElse(visit.query("head"), "");
            String base = visit.query("base");
            visit.show(
                    "/code",
                    "Changes in " + head,
                    "code/compare",
                    new Compared(
                            head,
                            base,
                            visit.call(
                                    "code_diff",
                                    Diffs.Diff.class,
                                    "head",
                                    head,
                                    "base",
                                    base,
                                    "cursor",
                                    visit.query("cursor"))));
        });
    }

    private static void folder(Visit visit) {
        if (visit.query("ref") == null
                && visit.call("repository.get", RepositorySettings.Settings.class)
                                .mainBranch()
                        == null) {
            branches(visit);
            return;
        }
        Trees.Tree tree = visit.call(
                "tree_list",
                Trees.Tree.class,
                "path",
                visit.query("path"),
                "ref",
                visit.query("ref"),
                "depth",
                1,
                "limit",
                500,
                "cursor",
                visit.query("cursor"));
        visit.show(
                "/code",
                "Code",
                "code/folder",
                new Folder(visit.query("ref"), requireNonNullElse(visit.query("path"), ""), tree));
    }

    private static File file(Visit visit) {
        Reads.OneFile read = visit.call(
                "file_read",
                Reads.OneFile.class,
                "path",
                visit.query("path"),
                "ref",
                visit.query("ref"),
                "offset",
                Page.position(visit.query("offset"), 1),
                "limit",
                LINES);
        return new File(visit.query("ref"), read.commit(), read.file());
    }

    private static void edit(Visit visit) {
        File file = file(visit);
        if (!file.isEditable()) {
            throw Problem.invalid(
                    "This page edits only UTF-8 text of up to 5,000 lines and 200 KB, with one kind of line ending.",
                    "Change the file in a checkout, and push.");
        }
        visit.show("/code", "Edit " + file.file().path(), "code/edit", file);
    }

    private static void search(Visit visit) {
        String pattern = visit.query("q");
        boolean literal = visit.query("regex") == null;
        boolean ignoreCase = visit.query("case") == null;
        Grep.Found found = null;
        Problem refusal = null;
        try {
            found = pattern == null
                    ? null
                    : visit.call(
                            "code_grep",
                            Grep.Found.class,
                            "pattern",
                            pattern,
                            "glob",
                            visit.query("glob"),
                            "ref",
                            visit.query("ref"),
                            "literal",
                            literal,
                            "ignore_case",
                            ignoreCase,
                            "cursor",
                            visit.query("cursor"));
        } catch (Problem e) {
            refusal = e;
        }
        visit.show(
                "/code",
                "Search",
                "code/search",
                new Searched(visit.query("ref"), pattern, visit.query("glob"), literal, ignoreCase, found, refusal));
    }

    private static void branches(Visit visit) {
        visit.show(
                "/code",
                "Branches",
                "code/branches",
                new Branches(
                        visit.call("repository.get", RepositorySettings.Settings.class),
                        visit.call(
                                "refs.list",
                                RepositorySettings.Listed.class,
                                "limit",
                                Limits.LARGEST_PAGE,
                                "cursor",
                                visit.query("cursor"))));
    }
}
