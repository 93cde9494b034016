package dev.ropewalk.work;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.stream.IntStream;

/** Names what an agent read of a task. It has a part for each thing that can change, so a mismatch says which did. */
public final class ContextHash {
    public static final String DOC = "The `context_hash` from `work.take` or `work.prepare`.";
    private static final List<String> PARTS = List.of("contract", "specs", "dependencies");
    private static final int DIGITS = 8;

    private ContextHash() {}

    public static String of(Tx tx, Task task) {
        return of(task, Dependency.of(tx, task.id()));
    }

    public static String of(Task task, List<Dependency> dependencies) {
        StringBuilder results = new StringBuilder();
        for (Dependency dependency : dependencies) {
            // A dependency's acceptance changes nothing for work that began on its verified head.
            String outcome =
                    dependency.status() == Status.CANCELLED ? "cancelled" : String.valueOf(dependency.clears());
            results.append(dependency.id())
                    .append(' ')
                    .append(outcome)
                    .append(' ')
                    .append(dependency.head())
                    .append('\n');
        }
        return task.contractHash() + task.specsHash() + part(results.toString());
    }

    /** The parts in which the hash that was read differs from the current one. */
    public static List<String> changes(String read, String current) {
        return IntStream.range(0, PARTS.size())
                .filter(i -> read.length() != current.length()
                        || !read.regionMatches(i * DIGITS, current, i * DIGITS, DIGITS))
                .mapToObj(PARTS::get)
                .toList();
    }

    public static void require(Tx tx, Task task, String read) {
        List<String> changes = changes(read, of(tx, task));
        if (!changes.isEmpty()) {
            throw Problem.conflict(
                            "context_changed",
                            "Since you read " + task.name() + ", this changed: " + String.join(", ", changes) + ".",
                            "Read it again with `work.prepare`, and pass its context_hash.")
                    .with("changed", changes);
        }
    }

    static String part(String text) {
        return Hashes.sha256(text).substring(0, DIGITS);
    }
}
