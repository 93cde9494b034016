package dev.ropewalk.work;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The files and folders that a task will touch. */
public final class RepoPaths {
    public static final String DOC =
            "Files or folders in the repository that it will touch. No two live claims overlap.";
    private static final String ROOT = ".";

    private RepoPaths() {}

    /** One spelling for each place: forward slashes, no dots, and for a pattern the folder that it lies in. */
    public static List<String> normalized(List<String> paths) {
        return paths.stream().map(RepoPaths::normalized).distinct().toList();
    }

    /** The form in which a path begins with each path that contains it. */
    public static String prefix(String path) {
        return path.equals(ROOT) ? "" : path + "/";
    }

    /** Whether a file, as git spells it, is one of the paths or lies in one. */
    public static boolean contain(List<String> paths, String file) {
        String spelled = prefix(Normalizer.normalize(file, Normalizer.Form.NFC));
        return paths.stream().map(RepoPaths::prefix).anyMatch(spelled::startsWith);
    }

    private static String normalized(String path) {
        Deque<String> names = new ArrayDeque<>();
        for (String name :
                Normalizer.normalize(path.strip(), Normalizer.Form.NFC).split("[/\\\\]", -1)) {
            if (name.contains("*")) {
                break;
            } else if (name.equals("..")) {
                if (names.pollLast() == null) {
                    throw Problem.invalidField(
                            "paths",
                            "has " + Texts.quote(path) + ", which leaves the repository",
                            "Give paths from its root.");
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return names.isEmpty() ? ROOT : String.join("/", names);
    }
}
