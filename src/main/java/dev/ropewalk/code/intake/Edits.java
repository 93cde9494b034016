package dev.ropewalk.code.intake;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.EntryType;
import dev.ropewalk.code.repo.FileText;
import dev.ropewalk.code.repo.Incoming;
import dev.ropewalk.code.repo.Refs;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.jspecify.annotations.Nullable;

/** Commits one edited file, for a person with no checkout. */
public final class Edits {
    /** The arguments of {@code file.commit}. */
    public record Edit(
            @Arg(value = "The file, which may be new.", max = CodeLimits.PATH)
            String path,

            @Arg(
                    value = "Its whole text. A file that had only CRLF or only LF line endings keeps them.",
                    max = 1_000_000,
                    mayBeEmpty = true)
            String text,

            @Arg(
                    value = "The commit that was read. If the file has changed since, the answer is `file_changed`.",
                    max = CodeLimits.REF)
            String base,

            @Arg(value = "The branch; the main one unless given. A new one starts at `base`.", max = 200) @Nullable
            String branch,

            @Arg(value = "The commit's message.", max = 10_000) @Nullable
            String message) {}

    /** Where the edit is. */
    public record Committed(String commit, String ref) {}

    private final Revisions revisions;

    public Edits(Revisions revisions) {
        this.revisions = revisions;
    }

    @Op(
            name = "file.commit",
            kind = COMMAND,
            scope = Scope.CODE_WRITE,
            doc = "Commits a text file to a branch. The main branch also needs `work:plan`.")
    public Committed commit(Steps steps, Edit edit) {
        String path = Revision.normalize(edit.path());
        return revisions.read(steps, edit.base(), base -> {
            String ref = edit.branch() == null
                    ? requireNonNullElse(base.state().main(), Refs.HEADS + "main")
                    : Refs.branch(edit.branch());
            String tip = steps.read((tx, caller) -> Refs.target(tx, caller.projectId(), ref))
                    .orElse(null);
            return revisions.read(steps, requireNonNullElse(tip, base.id()), parent -> {
                Optional<Revision.Entry> old = parent.find(path);
                if (!old.map(entry -> entry.id().name())
                        .equals(base.find(path).map(entry -> entry.id().name()))) {
                    throw Problem.conflict(
                            "file_changed",
                            Texts.quote(path) + " has changed since it was read.",
                            "Read it again and repeat your edit, or commit to a new branch.");
                }
                try (Incoming incoming = parent.replica().incoming()) {
                    String commit = write(incoming, parent, path, old.orElse(null), edit, steps.caller());
                    return incoming.publishWith(publish -> steps.commit((tx, caller) -> {
                        publish.accept(tx);
                        Move.apply(tx, caller, List.of(new Move(ref, tip, commit, false)));
                        return new Committed(commit, ref);
                    }));
                }
            });
        });
    }

    private static String write(
            Incoming incoming, Revision parent, String path, Revision.@Nullable Entry old, Edit edit, Caller author)
            throws IOException {
        if (old != null && old.type() != EntryType.FILE) {
            throw Problem.invalid(Texts.quote(path) + " is not a regular file.", "Change it in a checkout, and push.");
        }
        String text = old == null ? edit.text() : inStyleOf(parent.bytes(old.id()), edit.text());
        try (ObjectInserter inserter = incoming.newInserter()) {
            Incoming.checker().checkPath(path);
            var change = new TreeEdit(
                    parent.reader(),
                    inserter,
                    old != null && old.executable() ? FileMode.EXECUTABLE_FILE : FileMode.REGULAR_FILE,
                    inserter.insert(Constants.OBJ_BLOB, text.getBytes(UTF_8)));
            var commit = new CommitBuilder();
            commit.setTreeId(change.apply(parent.commit().getTree(), List.of(path.split("/", -1))));
            commit.setParentId(parent.commit());
            commit.setAuthor(new PersonIdent(author.identity().memberName(), author.memberId() + "@ropewalk.invalid"));
            commit.setCommitter(commit.getAuthor());
            commit.setMessage(requireNonNullElse(edit.message(), "Edit " + path) + "\n");
            ObjectId id = inserter.insert(commit);
            inserter.flush();
            return id.name();
        } catch (CorruptObjectException _) {
            throw TreeEdit.misplaced();
        }
    }

    /** A browser sends CRLF whatever the file had, and a reader never sees the byte-order mark. */
    private static String inStyleOf(byte[] file, String text) {
        String old = new String(file, UTF_8);
        if (FileText.isBinary(file) || !Arrays.equals(old.getBytes(UTF_8), file)) {
            throw Problem.invalid(
                    "That file is not UTF-8 text, so an edit here would damage it.",
                    "Change it in a checkout, and push.");
        }
        String marked = old.startsWith("\uFEFF") && !text.startsWith("\uFEFF") ? "\uFEFF" + text : text;
        if (!old.contains("\r\n")) {
            return marked.replace("\r\n", "\n");
        }
        return old.replace("\r\n", "").contains("\n") ? marked : marked.replaceAll("\r?\n", "\r\n");
    }
}
