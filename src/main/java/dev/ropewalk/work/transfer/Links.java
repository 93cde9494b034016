package dev.ropewalk.work.transfer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tasks' parents and dependencies, from which the new links that would close a loop are dropped.
 *
 * <p>As in {@link dev.ropewalk.work.Cycles}, a task is two nodes: its gate waits for its dependencies and its parent's
 * gate, and it is done after its gate and its children. That class refuses one edit by asking the database; this one
 * mends a whole backlog in one walk.
 */
final class Links {
    /** That {@code task} depends on, or is a child of, {@code other}. */
    static final class Link {
        final long task;
        final long other;
        final boolean toParent;
        private final boolean mayBeDropped;
        boolean dropped;

        Link(long task, long other, boolean toParent, boolean mayBeDropped) {
            this.task = task;
            this.other = other;
            this.toParent = toParent;
            this.mayBeDropped = mayBeDropped;
        }
    }

    private enum Mark {
        UNSEEN,
        ON_PATH,
        FREE_OF_LOOPS
    }

    private static final class Node {
        final List<Link> links = new ArrayList<>(0);

        /** Present in a task's "done" node. */
        final @Nullable Node gate;

        Mark mark = Mark.UNSEEN;

        /** The link being followed; -1 is the way to the gate. */
        int position;

        Node(@Nullable Node gate) {
            this.gate = gate;
            this.position = gate == null ? 0 : -1;
        }

        @Nullable
        Link current() {
            return position < 0 ? null : links.get(position);
        }
    }

    private final Map<Long, Node> done = new LinkedHashMap<>();

    void add(Link link) {
        gate(link.task).links.add(link);
        if (link.toParent) {
            done(link.other).links.add(link);
        }
    }

    /** A task's own links that remain. */
    List<Link> of(long task) {
        return done.containsKey(task)
                ? gate(task).links.stream().filter(link -> !link.dropped).toList()
                : List.of();
    }

    /** Drops links until no loop is left, and returns them. */
    List<Link> breakLoops() {
        List<Link> dropped = new ArrayList<>();
        Deque<Node> path = new ArrayDeque<>();
        for (Node root : done.values()) {
            while (root.mark == Mark.UNSEEN) {
                enter(path, root);
                while (!path.isEmpty()) {
                    step(path, dropped);
                }
            }
        }
        return dropped;
    }

    private void step(Deque<Node> path, List<Link> dropped) {
        Node node = path.getFirst();
        if (node.position == node.links.size()) {
            path.removeFirst().mark = Mark.FREE_OF_LOOPS;
            return;
        }
        Node next = next(node);
        if (next == null || next.mark == Mark.FREE_OF_LOOPS) {
            node.position++;
        } else if (next.mark == Mark.UNSEEN) {
            enter(path, next);
        } else {
            Link link = weakest(path, next);
            if (!link.dropped) {
                link.dropped = true;
                dropped.add(link);
            }
            // Back to where that link was followed. The nodes left behind keep their positions, so nothing is walked
            // twice.
            while (!link.equals(path.getFirst().current())) {
                path.removeFirst().mark = Mark.UNSEEN;
            }
        }
    }

    private @Nullable Node next(Node node) {
        Link link = node.current();
        if (link == null) {
            return node.gate;
        }
        if (link.dropped) {
            return null;
        }
        Node found = done.get(node.gate != null ? link.task : link.other);
        return found != null && node.gate == null && link.toParent ? found.gate : found;
    }

    /** The loop's latest new dependency or, if it has none, its latest new parent. */
    private static Link weakest(Deque<Node> path, Node start) {
        Link toParent = null;
        for (Node node : path) {
            Link link = node.current();
            if (link != null && link.mayBeDropped) {
                // A parent link runs both ways, so the path may still hold one that has been dropped.
                if (!link.toParent || link.dropped) {
                    return link;
                }
                toParent = toParent == null ? link : toParent;
            }
            if (node.equals(start)) {
                break;
            }
        }
        return requireNonNull(toParent, "the ledger itself has no loop");
    }

    private static void enter(Deque<Node> path, Node node) {
        node.mark = Mark.ON_PATH;
        path.addFirst(node);
    }

    private Node done(long task) {
        return done.computeIfAbsent(task, _ -> new Node(new Node(null)));
    }

    private Node gate(long task) {
        return requireNonNull(done(task).gate);
    }
}
