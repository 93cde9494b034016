package dev.ropewalk.code.handlers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.code.repo.EntryType;
import dev.ropewalk.code.repo.FileText;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;

/**
 * A file that may be run.
 *
 * @param rest what followed its name in the path that was asked for
 */
record Handler(String path, List<String> command, String rest) {
    static final String API = "api";
    static final String EXECUTABLES = "executables";

    private static final int DEEPEST = 20;
    private static final Map<String, String> INTERPRETERS =
            new TreeMap<>(Map.of(".py", "python3", ".js", "node", ".mjs", "node", ".sh", "sh"));
    private static final Pattern SHEBANG = Pattern.compile("#![ \\t]*([^\\s\\x00]+)[ \\t]*([^\\r\\n\\x00]*)");

    /** The handler of that name in the folder. Under {@code api/}, a longer path reaches the handler at its start. */
    static Handler find(Revision revision, String folder, String name) throws IOException {
        String given = Revision.normalize(name);
        String whole = given.startsWith(folder + "/") ? given : folder + "/" + given;
        String path = whole;
        for (int tries = folder.equals(API) ? DEEPEST : 1; tries > 0 && path.contains("/"); tries--) {
            List<Revision.Entry> found = named(revision, path);
            if (found.size() > 1) {
                throw Problem.invalid(
                        Texts.quote(name) + " could be "
                                + found.stream().map(Revision.Entry::path).collect(Collectors.joining(" or ")) + ".",
                        "Give its extension too.");
            } else if (found.size() == 1) {
                return new Handler(
                        found.getFirst().path(), command(revision, found.getFirst()), whole.substring(path.length()));
            }
            path = path.substring(0, path.lastIndexOf('/'));
        }
        throw Problem.notFound(
                "handler", whole, "Handlers are regular files; `tree_list` with path `" + folder + "` shows them.");
    }

    private static List<Revision.Entry> named(Revision revision, String path) throws IOException {
        Optional<Revision.Entry> exact = revision.find(path).filter(entry -> entry.type() == EntryType.FILE);
        if (exact.isPresent()) {
            return List.of(exact.get());
        }
        List<Revision.Entry> found = new ArrayList<>();
        int name = path.lastIndexOf('/') + 1;
        Revision.Entry parent = revision.find(path.substring(0, name - 1)).orElse(null);
        if (parent != null && parent.type() == EntryType.DIRECTORY) {
            Pattern withExtension = Pattern.compile(Pattern.quote(path.substring(name)) + "\\.\\w+");
            for (var files = new CanonicalTreeParser(null, revision.reader(), parent.id());
                    !files.eof();
                    files.next()) {
                if (withExtension.matcher(files.getEntryPathString()).matches()) {
                    revision.find(path.substring(0, name) + files.getEntryPathString())
                            .filter(entry -> entry.type() == EntryType.FILE)
                            .ifPresent(found::add);
                }
            }
        }
        List<Revision.Entry> scripts = found.stream()
                .filter(entry -> INTERPRETERS.keySet().stream().anyMatch(entry.path()::endsWith))
                .toList();
        return scripts.isEmpty() ? found : scripts;
    }

    /** The {@code #!} line is read here, so that it works without the executable bit and in a CRLF file. */
    private static List<String> command(Revision revision, Revision.Entry file) throws IOException {
        byte[] bytes = FileText.utf8(revision.bytes(file.id()));
        Matcher line = SHEBANG.matcher(new String(bytes, 0, Math.min(bytes.length, 256), UTF_8));
        if (line.lookingAt()) {
            return Stream.of(line.group(1), line.group(2).strip(), file.path())
                    .filter(word -> !word.isEmpty())
                    .toList();
        }
        for (Map.Entry<String, String> interpreter : INTERPRETERS.entrySet()) {
            if (file.path().endsWith(interpreter.getKey())) {
                return List.of(interpreter.getValue(), file.path());
            }
        }
        throw Problem.invalid(
                "Nothing says how to run " + Texts.quote(file.path()) + ".",
                "Give it a `#!` line, or one of the extensions " + String.join(", ", INTERPRETERS.keySet()) + ".");
    }
}
