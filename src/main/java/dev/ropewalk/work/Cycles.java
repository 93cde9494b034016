package dev.ropewalk.work;

import dev.ropewalk.store.Tx;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds a loop of tasks that wait for each other, parent links included.
 *
 * <p>Each task is two nodes. Its gate waits for its dependencies to be done and for its parent's gate; it is done only
 * after its own gate and its children. A new loop passes through a task whose links changed, so it can be sought either
 * upstream or downstream of those tasks. Both searches take turns, and the one with less ground to cover answers.
 */
public final class Cycles {
    private record Node(long task, boolean gate) {}

    private record Visit(Node node, Iterator<Node> unseen) {}

    private final Tx tx;
    private final boolean upstream;
    private final Deque<Visit> path = new ArrayDeque<>();
    private final Set<Node> onPath = new HashSet<>();
    private final Set<Node> seen = new HashSet<>();
    private final Iterator<Node> roots;
    private List<Long> loop = List.of();

    private Cycles(Tx tx, Collection<Long> changed, boolean upstream) {
        this.tx = tx;
        this.upstream = upstream;
        this.roots = changed.stream()
                .flatMap(id -> Stream.of(new Node(id, true), new Node(id, false)))
                .iterator();
    }

    /** The tasks of one loop, each waiting for the next and the first named again at the end; empty if there is none. */
    public static List<Long> through(Tx tx, Collection<Long> changed) {
        List<Cycles> searches = List.of(new Cycles(tx, changed, false), new Cycles(tx, changed, true));
        while (true) {
            for (Cycles search : searches) {
                if (!search.step()) {
                    return search.loop;
                }
            }
        }
    }

    /** One step of a depth-first search; false once it has its answer. */
    private boolean step() {
        Iterator<Node> candidates = path.isEmpty() ? roots : path.getLast().unseen();
        if (!candidates.hasNext()) {
            return !path.isEmpty() && onPath.remove(path.removeLast().node());
        }
        Node node = candidates.next();
        if (onPath.contains(node)) {
            loop = closedAt(node);
            return false;
        }
        if (seen.add(node)) {
            onPath.add(node);
            path.addLast(new Visit(node, neighbours(node).iterator()));
        }
        return true;
    }

    private List<Node> neighbours(Node node) {
        long id = node.task();
        List<Node> next = new ArrayList<>();
        if (node.gate() == upstream) {
            String links = upstream
                    ? "select on_id as n from dependencies where task_id = ?"
                    : "select task_id as n from dependencies where on_id = ?";
            tx.numbers(links, id).forEach(other -> next.add(new Node(other, !node.gate())));
            tx.numbers("select parent as n from tasks where id = ? and parent is not null", id)
                    .forEach(parent -> next.add(new Node(parent, node.gate())));
        } else {
            next.add(new Node(id, !node.gate()));
            tx.numbers("select id as n from tasks where parent = ?", id)
                    .forEach(child -> next.add(new Node(child, node.gate())));
        }
        return next;
    }

    private List<Long> closedAt(Node start) {
        List<Long> tasks = new ArrayList<>();
        path.stream().map(Visit::node).dropWhile(node -> !node.equals(start)).forEach(node -> {
            if (tasks.isEmpty() || tasks.getLast() != node.task()) {
                tasks.add(node.task());
            }
        });
        if (tasks.size() == 1 || tasks.getLast() != start.task()) {
            tasks.add(start.task());
        }
        return upstream ? tasks : tasks.reversed();
    }
}
