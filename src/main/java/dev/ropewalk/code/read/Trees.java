package dev.ropewalk.code.read;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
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
import dev.ropewalk.core.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** Lists folders. */
public final class Trees {
    /** The arguments of {@code tree_list}. */
    public record ListTree(
            @Arg(value = "The folder; the root unless given.", max = CodeLimits.PATH) @Nullable
            String path,

            @Arg(value = "How many levels to list; 1 unless given.", min = 1, max = 100) @Nullable
            Integer depth,

            @Arg(value = Revision.REF_DOC, max = CodeLimits.REF) @Nullable
            String ref,

            @Arg(value = Cursor.LIMIT_DOC, min = 1, max = Cursor.LARGEST_PAGE) @Nullable
            Integer limit,

            @Arg(value = Page.CURSOR_DOC, max = Cursor.LONGEST) @Nullable
            String cursor) {}

    /** A file, folder, link or submodule. */
    public record Item(
            String path,
            EntryType type,
            @Arg("A file's bytes.") @Nullable Long size,

            @Arg("Where a link points, or a submodule's commit.") @Nullable
            String target) {
        String asPlainText() {
            return switch (type) {
                case FILE -> path + " " + size;
                case DIRECTORY -> path + "/";
                case SYMLINK -> path + " (symbolic link to " + target + ")";
                case SUBMODULE -> path + " (submodule at " + target + ")";
            };
        }
    }

    /** One page of a folder. */
    public record Tree(
            String commit, List<Item> entries, @Nullable String nextCursor) implements PlainText {
        @Override
        public String asPlainText() {
            return entries.stream().map(item -> item.asPlainText() + "\n").collect(Collectors.joining())
                    + Cursor.footer(commit, nextCursor);
        }
    }

    private final Revisions revisions;

    public Trees(Revisions revisions) {
        this.revisions = revisions;
    }

    @Op(
            name = "tree_list",
            kind = QUERY,
            scope = Scope.CODE_READ,
            tool = "tree_list",
            doc = "Lists a folder of the repository, in path order.",
            hint = "List a folder, with sizes in bytes. Readers take ref: a branch, tag or commit (default main).")
    public Tree list(Steps steps, ListTree request) {
        Cursor cursor = Cursor.parse(request.cursor());
        return revisions.read(steps, cursor == null ? request.ref() : cursor.commit(), revision -> {
            Revision.Entry top = revision.entry(request.path());
            return top.type() == EntryType.DIRECTORY
                    ? page(revision, top, request, cursor == null ? new byte[0] : decode(cursor))
                    : new Tree(revision.id(), List.of(item(revision, top.path(), top.type(), top.id())), null);
        });
    }

    private static Tree page(Revision revision, Revision.Entry top, ListTree request, byte[] first) throws IOException {
        int limit = requireNonNullElse(request.limit(), Cursor.PAGE);
        Room room = Room.ofReply(limit > Cursor.PAGE);
        String prefix = top.path().isEmpty() ? "" : top.path() + "/";
        List<Item> items = new ArrayList<>();
        try (TreeWalk walk = new TreeWalk(revision.reader())) {
            walk.addTree(top.id());
            while (walk.next()) {
                byte[] key = sortKey(walk);
                boolean listed = Arrays.compareUnsigned(key, first) >= 0;
                if (listed) {
                    Item item = item(
                            revision,
                            prefix + walk.getPathString(),
                            EntryType.of(walk.getRawMode(0)),
                            walk.getObjectId(0));
                    if (items.size() == limit || !(room.take(item.asPlainText(), 45) || items.isEmpty())) {
                        String place = Base64.getUrlEncoder().withoutPadding().encodeToString(key);
                        return new Tree(revision.id(), items, new Cursor(revision.id(), place).text());
                    }
                    items.add(item);
                }
                boolean deeper = walk.isSubtree() && walk.getDepth() + 1 < requireNonNullElse(request.depth(), 1);
                if (deeper && (listed || Arrays.mismatch(key, first) == key.length)) {
                    walk.enterSubtree();
                }
            }
        }
        return new Tree(revision.id(), items, null);
    }

    /** Git sorts a folder as if its name ended in a slash. */
    private static byte[] sortKey(TreeWalk walk) {
        byte[] key = Arrays.copyOf(walk.getRawPath(), walk.getPathLength() + (walk.isSubtree() ? 1 : 0));
        Arrays.fill(key, walk.getPathLength(), key.length, (byte) '/');
        return key;
    }

    private static byte[] decode(Cursor cursor) {
        try {
            return Base64.getUrlDecoder().decode(cursor.place());
        } catch (IllegalArgumentException e) {
            throw Cursor.foreign();
        }
    }

    private static Item item(Revision revision, String path, EntryType type, ObjectId id) throws IOException {
        return switch (type) {
            case FILE -> new Item(path, type, revision.reader().getObjectSize(id, Constants.OBJ_BLOB), null);
            case DIRECTORY -> new Item(path, type, null, null);
            case SYMLINK -> new Item(path, type, null, revision.linkTarget(id));
            case SUBMODULE -> new Item(path, type, null, id.name());
        };
    }
}
