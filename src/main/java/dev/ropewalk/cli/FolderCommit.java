package dev.ropewalk.cli;

import dev.ropewalk.client.Git;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one commit of a plain folder, in a repository of its own elsewhere, so that the folder is left as it is. */
final class FolderCommit {
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?is)(?:.*/)?(?:\\.env(?!\\.(?:example|sample|template)$)(?:[.-][^/]*)?|[^/]*\\.(?:env|p12|pfx|ppk|jks)|\\.envrc|owner\\.key|id_(?:rsa|dsa|ecdsa|ed25519))");

    /** A key's first line and the start of its body, as a file of its own or inside JSON; not code that only names one. */
    private static final String PRIVATE_KEY =
            "^-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----|PRIVATE KEY-----\\\\n[A-Za-z0-9+/]{40}";

    private FolderCommit() {}

    /** Returns the commit; that is {@code parent} itself if nothing differs from it. */
    static String make(Git git, @Nullable String parent, String message) {
        List<String> kept = shareable(git);
        if (kept.isEmpty()) {
            throw Problem.invalid(git.folder() + " has no files to push.", "Name the folder that has the code.");
        }
        var _ = git.require(String.join("\0", kept) + "\0", "update-index", "--add", "-z", "--stdin");
        String tree = git.run("write-tree");
        Git author = git.with(git.standIn("push"));
        if (parent == null) {
            return author.run("commit-tree", tree, "-m", message, "-m", signature(git));
        }
        return tree.equals(git.run("rev-parse", parent + "^{tree}"))
                ? parent
                : author.run("commit-tree", tree, "-p", parent, "-m", message, "-m", signature(git));
    }

    /** A folder replaces the whole branch, so it may go on only from its own last push, or add to what is there. */
    static void requireNothingLost(Git git, String parent, String commit) {
        List<String> lost = git.require("", "diff-tree", "-r", "-z", "--name-only", "--diff-filter=a", parent, commit)
                .names();
        if (!lost.isEmpty() && !git.run("log", "-1", "--format=%B", parent).contains(signature(git))) {
            throw Problem.conflict(
                    "branch_changed",
                    "The hub's branch was last changed from elsewhere, and this folder would overwrite or delete "
                            + lost.size() + " of its files, such as " + Texts.quote(Git.text(lost.getFirst())) + ".",
                    "Nothing was pushed. Use a clone, another --branch or --project, or --force to replace them.");
        }
    }

    /** Names the folder without giving its path away. */
    private static String signature(Git git) {
        return "Ropewalk-Folder: " + Hashes.sha256(git.folder().toString()).substring(0, 16);
    }

    /** The files that are not ignored, less those that may hold a secret. */
    static List<String> shareable(Git git) {
        Set<String> keys = Set.copyOf(
                git.attempt("grep", "--untracked", "-lzE", "-e", PRIVATE_KEY).names());
        List<String> kept = new ArrayList<>();
        for (String path : git.require("", "ls-files", "-z", "--others", "--exclude-standard")
                .names()) {
            if (path.endsWith("/")) {
                Terminal.note("Left out " + Terminal.line(Git.text(path)) + ", which is a repository of its own.");
            } else if (keys.contains(path) || SECRET_NAME.matcher(path).matches()) {
                Terminal.note("Left out " + Terminal.line(Git.text(path)) + ", which may hold a secret.");
            } else {
                kept.add(path);
            }
        }
        return kept;
    }
}
