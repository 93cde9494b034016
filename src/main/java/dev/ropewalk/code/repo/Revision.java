package dev.ropewalk.code.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** One commit of a project, open for reading by one thread. */
public record Revision(RepoState state, Replica replica, ObjectReader reader, RevCommit commit)
        implements AutoCloseable {
    public static final String REF_DOC = "A branch, tag or commit; the main branch unless given.";

    /** What is at a path. */
    public record Entry(String path, EntryType type, ObjectId id, boolean executable) {}

    public String id() {
        return commit.name();
    }

    /** A path as git has it: no leading {@code /} or {@code ./}, and empty for the root. */
    public static String normalize(@Nullable String path) {
        List<String> names = Arrays.stream(requireNonNullElse(path, "").split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
        if (names.contains("..")) {
            throw Problem.invalidField("path", "may not hold `..`", "Give the path from the repository's root.");
        }
        return String.join("/", names);
    }

    /** What is at that normal path, if anything. Links and submodules on the way are not entered. */
    public Optional<Entry> find(String path) throws IOException {
        if (path.isEmpty()) {
            return Optional.of(new Entry("", EntryType.DIRECTORY, commit.getTree(), false));
        }
        try (TreeWalk walk = TreeWalk.forPath(reader, path, commit.getTree())) {
            return Optional.ofNullable(walk)
                    .map(at -> new Entry(
                            path,
                            EntryType.of(at.getRawMode(0)),
                            at.getObjectId(0),
                            FileMode.EXECUTABLE_FILE.equals(at.getRawMode(0))));
        }
    }

    /** What is at the path, or a problem that says why nothing is. */
    public Entry entry(@Nullable String given) throws IOException {
        String path = normalize(given);
        Optional<Entry> found = find(path);
        if (found.isPresent()) {
            return found.get();
        }
        for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
            Entry above = find(path.substring(0, slash)).orElse(null);
            if (above == null) {
                break;
            }
            refuseLinks(above);
        }
        throw Problem.notFound("path", path, "Find it with `file_glob` or `tree_list`, or name another `ref`.")
                .with("commit", id());
    }

    /** The file or folder at the path. */
    public Entry fileOrFolder(@Nullable String path) throws IOException {
        Entry entry = entry(path);
        refuseLinks(entry);
        return entry;
    }

    /** The newest commit that both this one and the other contain, if they share any. */
    public @Nullable RevCommit mergeBase(ObjectId other) throws IOException {
        try (RevWalk walk = new RevWalk(reader)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(walk.parseCommit(commit));
            walk.markStart(walk.parseCommit(other));
            return walk.next();
        }
    }

    /** The bytes of a file, or where a link points. */
    public byte[] bytes(ObjectId blob) throws IOException {
        return FileText.load(reader, blob);
    }

    public String linkTarget(ObjectId blob) throws IOException {
        try (InputStream content = reader.open(blob).openStream()) {
            return new String(content.readNBytes(CodeLimits.PATH), UTF_8);
        }
    }

    private void refuseLinks(Entry entry) throws IOException {
        String path = Texts.quote(entry.path());
        if (entry.type() == EntryType.SUBMODULE) {
            throw Problem.invalid(
                            path + " is a submodule, at commit " + entry.id().name()
                                    + "; its files are not in this repository.",
                            "Read .gitmodules to learn which repository has them.")
                    .with("type", entry.type());
        } else if (entry.type() == EntryType.SYMLINK) {
            throw Problem.invalid(
                            path + " is a symbolic link to " + Texts.quote(linkTarget(entry.id()))
                                    + ", and links are never followed.",
                            "Give the path that it points to.")
                    .with("type", entry.type());
        }
    }

    @Override
    public void close() {
        reader.close();
    }
}
