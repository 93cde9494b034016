package dev.ropewalk.code.read;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Steps;
import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.intake.Mirrors;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Cursor;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.code.repo.Room;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.PlainText;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/** Compares two commits. */
public final class Diffs {
    /** The arguments of {@code code_diff}. */
    public record Compare(
            @Arg(value = "The branch, tag or commit with the changes.", max = CodeLimits.REF) @Nullable
            String head,

            @Arg("In place of `head` and `base`: what was delivered for this review. It needs `work:read`.") @Nullable
            String reviewId,

            @Arg(
                    value = "What to compare it with; its merge base with the main branch unless given.",
                    max = CodeLimits.REF)
            @Nullable
            String base,

            @Arg(value = "Only this file or folder.", max = CodeLimits.PATH) @Nullable
            String path,

            @Arg(value = Page.CURSOR_DOC, max = Cursor.LONGEST) @Nullable
            String cursor) {}

    /** What happened to a file. */
    public enum Status {
        ADDED,
        MODIFIED,
        DELETED,
        RENAMED
    }

    /** One file's change. */
    public record Change(
            String path,
            @Nullable String oldPath,
            Status status,
            int additions,
            int deletions,
            @Arg("The hunks of a unified diff.") String patch,

            @Arg("Whether the file is binary, or over 8 MiB, and so has no patch.") @Nullable
            Boolean binary,

            @Arg("Whether the patch goes on in the next page.") @Nullable
            Boolean cut) {}

    /** How many files there are, and the first of them. */
    public record Outside(int total, List<String> paths) {
        private static final int NAMED_BYTES = 2_000;

        static @Nullable Outside of(List<DiffEntry> entries, Predicate<String> declared) {
            List<String> strays = entries.stream()
                    .flatMap(entry -> Stream.of(entry.getOldPath(), entry.getNewPath()))
                    .filter(path -> !path.equals(DiffEntry.DEV_NULL) && !declared.test(path))
                    .distinct()
                    .toList();
            Room room = new Room(NAMED_BYTES);
            return strays.isEmpty()
                    ? null
                    : new Outside(
                            strays.size(),
                            strays.stream()
                                    .takeWhile(path -> room.take(path, 3))
                                    .toList());
        }

        public String text() {
            return String.join(", ", paths) + (total > paths.size() ? " and " + (total - paths.size()) + " more" : "");
        }
    }

    /** One page of changes. */
    public record Diff(
            String commit,

            @Arg("Absent if the histories have nothing in common.") @Nullable
            String base,

            int totalFiles,

            @Arg("For a review: files of the whole change that lie outside its task's paths.") @Nullable
            Outside outside,

            List<Change> files,
            @Nullable String nextCursor)
            implements PlainText {

        /** The changes alone. */
        public String patches() {
            StringBuilder text = new StringBuilder();
            for (Change file : files) {
                text.append("=== %s %s%s +%d -%d%s\n"
                        .formatted(
                                file.status().name().toLowerCase(Locale.ROOT),
                                file.oldPath() == null ? "" : file.oldPath() + " -> ",
                                file.path(),
                                file.additions(),
                                file.deletions(),
                                file.binary() == null ? "" : " (binary or over 8 MiB)"));
                text.append(file.patch());
            }
            return text.toString();
        }

        @Override
        public String asPlainText() {
            return totalFiles + " files changed" + (base == null ? "" : " since " + base.substring(0, 12)) + "\n"
                    + (outside == null ? "" : "Outside the task's paths: " + outside.text() + "\n")
                    + patches() + Cursor.footer(commit, nextCursor);
        }
    }

    /** A cursor's place: the base, the file, and how much of its patch was given. */
    private static final Pattern PLACE = Pattern.compile("([0-9a-f]{40})?-(\\d{1,9})-(\\d{1,9})");

    private final Revisions revisions;
    private final Mirrors mirrors;
    private final Workers workers;
    private final Delivered.Source deliveries;

    public Diffs(Revisions revisions, Mirrors mirrors, Workers workers, Delivered.Source deliveries) {
        this.deliveries = deliveries;
        this.mirrors = mirrors;
        this.revisions = revisions;
        this.workers = workers;
    }

    @Op(
            name = "code_diff",
            kind = QUERY,
            scope = Scope.CODE_READ,
            tool = "code_diff",
            doc = "Shows what a branch, a commit or a delivery changes, file by file.",
            hint = "Diff head against base (default: its merge base with main), or a delivery by its review_id.")
    public Diff diff(Steps steps, Compare request) {
        Cursor cursor = Cursor.parse(request.cursor());
        Matcher place = PLACE.matcher(cursor == null ? "-0-0" : cursor.place());
        if (!place.matches()) {
            throw Cursor.foreign();
        }
        String path = Revision.normalize(request.path());
        Delivered asked = asked(steps, request);
        if (ObjectId.isId(asked.head()) || asked.head().startsWith(Revisions.ONLY_COMMIT)) {
            mirrors.requireCommit(steps, asked.head());
        }
        return revisions.read(steps, cursor == null ? asked.head() : cursor.commit(), head -> {
            String named = cursor == null ? asked.base() : place.group(1);
            RevCommit base = named != null
                    ? revisions.read(steps, named, Revision::commit)
                    : cursor == null ? head.mergeBase(revisions.read(steps, null, Revision::commit)) : null;
            Diff diff = workers.alone(() -> DiffPage.build(
                    head,
                    base,
                    path,
                    asked.declared(),
                    Integer.parseInt(place.group(2)),
                    Integer.parseInt(place.group(3))));
            if (diff.totalFiles() == 0) {
                head.entry(path); // A mistyped path must not read as "no changes".
            }
            return diff;
        });
    }

    private Delivered asked(Steps steps, Compare request) {
        String reviewId = request.reviewId();
        if (reviewId == null && request.head() == null) {
            throw Problem.invalidField("head", "is required", "Name a branch, tag or commit, or give `review_id`.");
        } else if (reviewId == null) {
            return new Delivered(requireNonNull(request.head()), request.base(), _ -> true);
        } else if (request.head() != null || request.base() != null) {
            throw Problem.invalidField("review_id", "already says what to compare", "Leave out `head` and `base`.");
        }
        return steps.read((tx, caller) -> deliveries.forReview(tx, caller, reviewId));
    }
}
