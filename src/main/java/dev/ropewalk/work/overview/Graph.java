package dev.ropewalk.work.overview;

import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.claims.ClaimedPaths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks around one task, or around the work in hand, and the links between them. */
public final class Graph {
    private static final int MOST = 40;

    public record Focus(
            @Arg(value = "The task at the centre; by default, the work in hand.", orNumber = true) @Nullable
            String task) {}

    /** {@code to} waits for {@code from}: as its dependent or, with {@code child}, as its parent. */
    public record Link(String from, String to, boolean child) {}

    public record Neighbourhood(
            List<TaskSummary> tasks,
            List<Link> links,

            @Arg("The longest chain of unfinished tasks among these, first to last.")
            List<String> criticalPath,

            @Arg("Whether unfinished tasks were left out.") boolean partial) {}

    @Op(
            name = "work.graph",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc = "Up to 40 linked tasks, with their links and the critical path among them.")
    public Neighbourhood graph(Tx tx, Caller caller, Focus focus) {
        Map<Long, Task> shown = new LinkedHashMap<>();
        List<Long> seeds = focus.task() == null
                ? inHand(tx, caller)
                : List.of(Tasks.named(tx, caller, focus.task()).id());
        boolean partial = false;
        for (long seed : seeds) {
            Deque<Long> pending = new ArrayDeque<>(List.of(seed));
            while (!pending.isEmpty()) {
                long id = pending.remove();
                partial |= shown.size() == MOST && !shown.containsKey(id);
                Task task = shown.size() == MOST || shown.containsKey(id)
                        ? null
                        : Tasks.visible(tx, caller, id).orElse(null);
                if (task != null) {
                    shown.put(id, task);
                    // Finished work is shown where it touches the rest, and leads no further.
                    if (id == seed || !task.status().isClosed()) {
                        pending.addAll(neighbours(tx, task));
                    }
                }
            }
        }
        List<Link> links = new ArrayList<>();
        for (Task task : shown.values()) {
            tx.numbers("select on_id as n from dependencies where task_id = ?", task.id()).stream()
                    .filter(shown::containsKey)
                    .forEach(on -> links.add(new Link(TaskIds.name(on), task.name(), false)));
            if (task.parent() != null && shown.containsKey(task.parent())) {
                links.add(new Link(task.name(), TaskIds.name(task.parent()), true));
            }
        }
        ClaimedPaths claimed = new ClaimedPaths(tx, caller.projectId());
        List<TaskSummary> tasks = shown.values().stream()
                .sorted(Comparator.comparingLong(Task::id))
                .map(task -> TaskSummary.of(task, claimed))
                .toList();
        return new Neighbourhood(tasks, links, criticalPath(tasks, links), partial);
    }

    /** Claimed tasks and those in review, then open ones: those with links before those without. */
    private static List<Long> inHand(Tx tx, Caller caller) {
        List<Long> seeds = new ArrayList<>();
        for (Status status : List.of(Status.CLAIMED, Status.IN_REVIEW, Status.OPEN)) {
            Where where = new Where("project_id = ? and status = ?", caller.projectId(), status)
                    .andAmong("workstream", caller.workstreams());
            seeds.addAll(tx.numbers(
                    "select id as n from (select id, blocked from tasks where " + where.sql()
                            + " order by id limit ?) first" + " order by blocked = 0, id",
                    where.parameters(status == Status.OPEN ? 5 * MOST : MOST)));
        }
        return seeds;
    }

    private static List<Long> neighbours(Tx tx, Task task) {
        List<Long> ids = new ArrayList<>(
                tx.numbers("select on_id as n from dependencies where task_id = ? limit ?", task.id(), MOST));
        ids.addAll(tx.numbers("select task_id as n from dependencies where on_id = ? limit ?", task.id(), MOST));
        ids.addAll(tx.numbers("select id as n from tasks where parent = ? order by clears limit ?", task.id(), MOST));
        if (task.parent() != null) {
            ids.add(task.parent());
        }
        return ids;
    }

    private static List<String> criticalPath(List<TaskSummary> tasks, List<Link> links) {
        Map<String, List<String>> longestTo = new LinkedHashMap<>();
        tasks.stream()
                .filter(task -> !task.status().isClosed())
                .forEach(task -> longestTo.put(task.id(), List.of(task.id())));
        // The links have no cycle, so chains stop growing within as many rounds as there are tasks.
        for (int round = 0; round < tasks.size(); round++) {
            for (Link link : links) {
                List<String> before = longestTo.get(link.from());
                List<String> known = longestTo.get(link.to());
                if (before != null && known != null && before.size() >= known.size()) {
                    longestTo.put(
                            link.to(),
                            Stream.concat(before.stream(), Stream.of(link.to())).toList());
                }
            }
        }
        return longestTo.values().stream()
                .filter(chain -> chain.size() > 1)
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }
}
