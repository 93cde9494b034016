package dev.ropewalk.cli;

import dev.ropewalk.client.HubClient;
import dev.ropewalk.code.read.Diffs;
import dev.ropewalk.code.read.Excerpt;
import dev.ropewalk.code.repo.Cursor;
import dev.ropewalk.code.search.Grep;
import dev.ropewalk.code.search.Searches;
import dev.ropewalk.core.Json;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "code",
        description = "Search and read the hub's copy of the repository.",
        subcommands = {
            CodeCommand.GrepLines.class,
            CodeCommand.GlobFiles.class,
            CodeCommand.ReadFile.class,
            CodeCommand.DiffRefs.class
        },
        footerHeading = Main.EXAMPLES,
        footer = "  ropewalk code grep -i 'todo|fixme' --glob '*.py'")
final class CodeCommand {
    private static final String REF = "A branch, tag or commit. Default: the main branch.";

    /** Prints every page of a result; as JSON, one object a line. */
    abstract static class Paged extends ClientCommand {
        <T> void printAll(
                HubClient hub, String operation, ObjectNode arguments, Class<T> type, Function<T, String> forPeople) {
            JsonNode page;
            do {
                page = hub.call(operation, arguments);
                if (wantsJson()) {
                    System.out.println(Terminal.escaped(Json.text(page)));
                } else {
                    String text = forPeople.apply(Json.MAPPER.treeToValue(page, type));
                    if (!text.isEmpty()) {
                        Terminal.print(text.endsWith("\n") ? text.substring(0, text.length() - 1) : text);
                    }
                }
            } while (advance(arguments, page) && !System.out.checkError());
        }

        boolean advance(ObjectNode arguments, JsonNode page) {
            arguments.set("cursor", page.get("next_cursor"));
            return page.has("next_cursor");
        }
    }

    @Command(
            name = "grep",
            description = "Print the lines that match an RE2 pattern.",
            footer = "  ropewalk code grep -C 2 'def \\w+' api")
    static final class GrepLines extends Paged {
        @Parameters(index = "0", paramLabel = "PATTERN", description = "What to look for.")
        String pattern = "";

        @Parameters(index = "1", arity = "0..1", paramLabel = "PATH", description = "Only this file or folder.")
        @Nullable
        String path;

        @Option(
                names = {"-g", "--glob"},
                paramLabel = "GLOB",
                description = "Only these files.")
        @Nullable
        String glob;

        @Option(
                names = {"-i", "--ignore-case"},
                description = "Ignore letter case.")
        boolean ignoreCase;

        @Option(
                names = {"-F", "--literal"},
                description = "The pattern is plain text.")
        boolean literal;

        @Option(
                names = {"-C", "--context"},
                paramLabel = "N",
                description = "Lines around each match.")
        int context;

        @Option(
                names = {"-l", "--files"},
                description = "Print only the files' paths.")
        boolean files;

        @Option(
                names = {"-c", "--count"},
                description = "Print only how many lines match.")
        boolean count;

        @Option(names = "--ref", paramLabel = "REF", description = REF)
        @Nullable
        String ref;

        @Override
        protected void run(HubClient hub) {
            ObjectNode arguments = arguments("pattern", pattern, "path", path, "glob", glob, "ref", ref)
                    .put("ignore_case", ignoreCase)
                    .put("literal", literal)
                    .put("context", context)
                    .put("mode", count ? "count" : files ? "files" : "content")
                    .put("limit", Cursor.LARGEST_PAGE);
            printAll(hub, "code_grep", arguments, Grep.Found.class, found -> String.join("\n", found.lines()));
        }
    }

    @Command(name = "glob", description = "Print the paths that match a glob.", footer = "  ropewalk code glob '*.py'")
    static final class GlobFiles extends Paged {
        @Parameters(paramLabel = "GLOB", description = "As for ripgrep's -g.")
        String pattern = "";

        @Option(names = "--ref", paramLabel = "REF", description = REF)
        @Nullable
        String ref;

        @Override
        protected void run(HubClient hub) {
            printAll(
                    hub,
                    "file_glob",
                    arguments("pattern", pattern, "ref", ref, "limit", Cursor.LARGEST_PAGE),
                    Searches.FoundFiles.class,
                    found -> String.join("\n", found.paths()));
        }
    }

    @Command(
            name = "read",
            description = "Print a file.",
            footer = "  ropewalk code read README.md --offset 10 --limit 20")
    static final class ReadFile extends Paged {
        @Parameters(paramLabel = "PATH", description = "From the repository's root.")
        String path = "";

        @Option(names = "--offset", paramLabel = "LINE", description = "The first line, from 1.")
        int offset = 1;

        @Option(names = "--limit", paramLabel = "N", description = "How many lines. Default: all.")
        int limit = Integer.MAX_VALUE;

        @Option(names = "--ref", paramLabel = "REF", description = REF)
        @Nullable
        String ref;

        @Override
        protected void run(HubClient hub) {
            printAll(
                    hub,
                    "file_read",
                    arguments("path", path, "offset", offset, "limit", limit, "ref", ref),
                    Excerpt.class,
                    file -> file.text() == null ? file.numbered() : file.text());
        }

        @Override
        boolean advance(ObjectNode arguments, JsonNode page) {
            int next = page.path("next_offset").asInt(0);
            int left = next == 0 ? 0 : limit - (next - offset);
            arguments.put("offset", next).put("limit", left).set("ref", page.get("commit"));
            return left > 0;
        }
    }

    @Command(
            name = "diff",
            description = "Print what a branch or commit changes.",
            footer = "  ropewalk code diff fix-login")
    static final class DiffRefs extends Paged {
        @Parameters(index = "0", paramLabel = "HEAD", description = "The branch, tag or commit.")
        String head = "";

        @Parameters(index = "1", arity = "0..1", paramLabel = "PATH", description = "Only this file or folder.")
        @Nullable
        String path;

        @Option(names = "--base", paramLabel = "REF", description = "Default: the merge base with the main branch.")
        @Nullable
        String base;

        @Override
        protected void run(HubClient hub) {
            printAll(
                    hub,
                    "code_diff",
                    arguments("head", head, "base", base, "path", path),
                    Diffs.Diff.class,
                    Diffs.Diff::patches);
        }
    }
}
