package dev.ropewalk.work.transfer;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Dependency;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskView;
import dev.ropewalk.work.claims.ClaimedPaths;
import dev.ropewalk.work.plan.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives out the ledger, a task at a time, in the form that an import takes. */
public final class Exporting {
    private static final int MOST_TASKS = 500;
    private static final int ENOUGH_BYTES = 1 << 20;
    private static final String COMMENTED = "task.commented";

    /** The task itself shows the outcome of these. */
    private static final Set<String> NOT_HISTORY = Set.of(COMMENTED, "task.created", "task.updated");

    public record From(@Arg(Page.CURSOR_DOC) @Nullable String cursor) {}

    /** One line of an export. */
    public record Exported(
            @Arg("The project that it came from.") String ropewalk,
            @JsonUnwrapped Item task,

            @Arg("Its claims, checkpoints, deliveries and reviews.") @Nullable
            List<Events.Event> history) {}

    public record Tasks(List<Exported> tasks, @Nullable String nextCursor) {}

    /** What is known of a page's tasks from three queries, which spares most tasks three of their own. */
    private record Span(Map<Long, List<String>> aliases, Set<Long> dependents, Set<Long> eventful) {
        static Span of(Tx tx, long after, long last) {
            String within = " where task_id > ? and task_id <= ?";
            return new Span(
                    tx
                            .list(
                                    "select task_id, alias from task_aliases" + within + " order by task_id, alias",
                                    row -> Map.entry(row.number("task_id"), row.text("alias")),
                                    after,
                                    last)
                            .stream()
                            .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList()))),
                    Set.copyOf(tx.numbers("select distinct task_id as n from dependencies" + within, after, last)),
                    Set.copyOf(tx.numbers(
                            "select distinct task_id as n from events" + within + " and type <> 'task.created'",
                            after,
                            last)));
        }
    }

    @Op(
            name = "export.read",
            kind = QUERY,
            scope = Scope.WORK_READ,
            doc = "The tasks that you may see, whole and with their history, about a megabyte at a time.")
    public Tasks read(Tx tx, Caller caller, From request) {
        long project = caller.projectId();
        long after = TaskIds.of(project, TaskIds.number(Page.position(request.cursor(), 0)));
        Where where = new Where("t.id > ? and t.id < ? and t.status <> 'staged'", after, TaskIds.of(project + 1, 0))
                .andAmong("t.workstream", caller.workstreams());
        List<Task> tasks = tx.list(
                "select " + Task.COLUMNS + " from tasks t where " + where.sql() + " order by t.id limit ?",
                Task::read,
                where.parameters(MOST_TASKS + 1));
        String origin = Origins.of(tx, project);
        var span = Span.of(tx, after, tasks.isEmpty() ? after : tasks.getLast().id());
        List<Exported> page = new ArrayList<>();
        for (long bytes = 0; page.size() < Math.min(tasks.size(), MOST_TASKS) && bytes < ENOUGH_BYTES; ) {
            page.add(exported(tx, caller, origin, span, tasks.get(page.size())));
            bytes += Json.bytes(page.getLast()).length;
        }
        return new Tasks(
                page,
                page.size() < tasks.size()
                        ? Long.toString(
                                TaskIds.number(tasks.get(page.size() - 1).id()))
                        : null);
    }

    static List<Events.Event> history(Tx tx, long task) {
        return tx.list(
                "select " + Events.COLUMNS + " from events e where e.task_id = ? order by e.seq", Events::read, task);
    }

    static List<Item.Comment> comments(List<Events.Event> history) {
        return history.stream()
                .filter(event -> event.type().equals(COMMENTED))
                .map(event -> new Item.Comment(
                        event.member(),
                        event.at(),
                        requireNonNull(event.data()).path("text").asString()))
                .toList();
    }

    private static Exported exported(Tx tx, Caller caller, String origin, Span span, Task task) {
        TaskView view = TaskView.of(
                tx,
                caller,
                task,
                span.dependents().contains(task.id()) ? Dependency.of(tx, task.id()) : List.of(),
                new ClaimedPaths(tx, task.project()));
        var fields = new Fields(
                view.description(),
                ifAny(view.acceptance()),
                view.specs(),
                ifAny(view.paths()),
                ifAny(view.checks()),
                view.priority(),
                ifAny(view.labels()),
                view.workstream(),
                view.parent(),
                ifAny(view.dependsOn()));
        List<String> aliases = span.aliases().getOrDefault(task.id(), List.of());
        List<Events.Event> history = span.eventful().contains(task.id()) ? history(tx, task.id()) : List.of();
        return new Exported(
                origin,
                new Item(
                        task.name(),
                        task.title(),
                        task.status(),
                        fields,
                        ifAny(aliases),
                        task.createdAt(),
                        task.revision(),
                        ifAny(comments(history))),
                ifAny(history.stream()
                        .filter(event -> !NOT_HISTORY.contains(event.type()))
                        .toList()));
    }

    private static <T> @Nullable List<T> ifAny(List<T> values) {
        return values.isEmpty() ? null : values;
    }
}
