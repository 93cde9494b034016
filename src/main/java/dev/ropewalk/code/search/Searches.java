package dev.ropewalk.code.search;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.google.re2j.LinePattern;
import com.google.re2j.PatternSyntaxException;
import dev.ropewalk.access.Steps;
import dev.ropewalk.code.index.Candidates;
import dev.ropewalk.code.index.Indexes;
import dev.ropewalk.code.index.Listing;
import dev.ropewalk.code.index.Searchable;
import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Cursor;
import dev.ropewalk.code.repo.EntryType;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.code.repo.Room;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.PlainText;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds files by name and lines by pattern. */
public final class Searches {
    /** The arguments of {@code file_glob}. */
    public record FindFiles(
            @Arg(value = "A glob, as for ripgrep's `-g`: `*.py` matches at any depth.", max = Glob.LONGEST)
            String pattern,

            @Arg(value = Revision.REF_DOC, max = CodeLimits.REF) @Nullable
            String ref,

            @Arg(value = Cursor.LIMIT_DOC, min = 1, max = Cursor.LARGEST_PAGE) @Nullable
            Integer limit,

            @Arg(value = Page.CURSOR_DOC, max = Cursor.LONGEST) @Nullable
            String cursor) {}

    /** One page of paths. */
    public record FoundFiles(
            String commit, List<String> paths, @Nullable String nextCursor) implements PlainText {
        @Override
        public String asPlainText() {
            return (paths.isEmpty() ? "No files." : String.join("\n", paths)) + "\n"
                    + Cursor.footer(commit, nextCursor);
        }
    }

    private final Revisions revisions;
    private final Indexes indexes;
    private final Workers workers;

    public Searches(Revisions revisions, Indexes indexes, Workers workers) {
        this.revisions = revisions;
        this.indexes = indexes;
        this.workers = workers;
    }

    @Op(
            name = "file_glob",
            kind = QUERY,
            scope = Scope.CODE_READ,
            tool = "file_glob",
            doc = "Lists the files whose paths match a glob, in path order.",
            hint = "Find files by glob, as rg -g: *.py matches at any depth.")
    public FoundFiles glob(Steps steps, FindFiles request) {
        Glob glob = new Glob(request.pattern(), "pattern");
        Cursor cursor = Cursor.parse(request.cursor());
        int limit = requireNonNullElse(request.limit(), Cursor.PAGE);
        return revisions.read(steps, cursor == null ? request.ref() : cursor.commit(), revision -> {
            Listing listing = indexes.listing(
                    revision.replica(),
                    revision.replica().git(),
                    revision.commit().getTree());
            int from = cursor == null ? 0 : (int) Math.min(cursor.number(), listing.size());
            BitSet files = workers.alone(() -> glob.select(listing, from, limit + 1, new Deadline()));
            Room room = Room.ofReply(limit > Cursor.PAGE);
            List<String> paths = new ArrayList<>();
            int file = files.nextSetBit(0);
            for (;
                    file >= 0 && paths.size() < limit && room.take(listing.path(file), 3);
                    file = files.nextSetBit(file + 1)) {
                paths.add(listing.path(file));
            }
            return new FoundFiles(
                    revision.id(), paths, file < 0 ? null : new Cursor(revision.id(), Integer.toString(file)).text());
        });
    }

    @Op(
            name = "code_grep",
            kind = QUERY,
            scope = Scope.CODE_READ,
            tool = "code_grep",
            doc = "Finds the lines that match a pattern, as `rg --crlf -uu` would, in path order.",
            hint = "Search lines by RE2 pattern, as ripgrep. Returns path:line:text.")
    public Grep.Found grep(Steps steps, Grep request) {
        LinePattern pattern = compile(request);
        Glob glob = request.glob() == null ? null : new Glob(request.glob(), "glob");
        Cursor cursor = Cursor.parse(request.cursor());
        Grep.Mode mode = requireNonNullElse(request.mode(), Grep.Mode.CONTENT);
        int limit = requireNonNullElse(request.limit(), Cursor.PAGE);
        // A count is of the whole commit on every page; its cursor only pages the binary files.
        long place = cursor == null ? 0 : cursor.number();
        long from = mode == Grep.Mode.COUNT ? 0 : place;
        return revisions.read(steps, cursor == null ? request.ref() : cursor.commit(), revision -> {
            Revision.Entry within = revision.fileOrFolder(request.path());
            Searchable commit = indexes.searchable(
                    revision.replica(),
                    revision.replica().git(),
                    revision.commit().getTree());
            Deadline deadline = new Deadline();
            Candidates candidates = commit.candidates(pattern.needle());
            int[] all = files(commit, candidates, within, (int) (from >> 32));
            int[] files = glob == null ? all : workers.alone(() -> glob.filter(commit.listing(), all, deadline));
            Scan scan = new Scan(commit, candidates, files, mode, place, limit + 1);
            List<Scan.Hit> hits = scan.run(workers, pattern, deadline);
            return new GrepPage(commit, hits, mode, requireNonNullElse(request.context(), 0), limit)
                    .build(revision.id(), cursor == null, scan.lines());
        });
    }

    private static int[] files(Searchable commit, Candidates candidates, Revision.Entry within, int first) {
        Listing listing = commit.listing();
        String path = within.path();
        boolean folder = within.type() == EntryType.DIRECTORY;
        int from = path.isEmpty() ? 0 : listing.firstFrom(folder ? path + "/" : path);
        int to = path.isEmpty() ? listing.size() : folder ? listing.firstFrom(path + (char) ('/' + 1)) : from + 1;
        return commit.files(candidates, Math.max(from, first), to);
    }

    private static LinePattern compile(Grep request) {
        if (request.pattern().isEmpty()) {
            throw Problem.invalidField("pattern", "is required", "To match every line, pass `^`.");
        }
        try {
            return new LinePattern(
                    request.pattern(),
                    Boolean.TRUE.equals(request.literal()),
                    Boolean.TRUE.equals(request.ignoreCase()));
        } catch (PatternSyntaxException e) {
            throw Problem.invalidField(
                    "pattern",
                    "cannot be used: " + e.getDescription()
                            + (e.getPattern().isEmpty() ? "" : " at " + Texts.quote(e.getPattern())),
                    "Pass `literal: true` for plain text. RE2 has no look-around and no back-references.");
        }
    }
}
