package dev.ropewalk.work.find;

import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that a query names.
 *
 * @param from a {@code from} clause that gives them as {@code tasks t}
 * @param id the column to order and page by
 */
public record Search(String from, String id, Supplier<Where> condition) {
    public static final int LONGEST = 1_000;

    static final Search NONE = new Search("tasks t", "t.id", () -> new Where("t.id = 0"));

    /** Every task of the project. */
    static Search all(long project) {
        return new Search("tasks t", "t.id", () -> new Where("t.project_id = ?", project));
    }

    /** The same, for walking in order of id: an id holds its project, and no other index is any use. */
    static Search inOrder(long project) {
        return new Search("tasks t", "t.id", () -> new Where("t.id < ?", TaskIds.of(project + 1, 0)));
    }

    /** The tasks with every word of the query or, with {@code beginnings}, with words that begin so. */
    static Search words(Tx tx, long project, List<String> words, boolean beginnings) {
        return words(tx, words, beginnings, TaskIds.of(project + 1, 0));
    }

    /** The same, among the tasks below an id. */
    static Search words(Tx tx, List<String> words, boolean beginnings, long below) {
        if (words.isEmpty()) {
            return NONE;
        }
        String query = Words.INDEX.query(tx, words, beginnings);
        long above = TaskIds.of(TaskIds.project(below - 1), 0);
        // A cross join tells SQLite to start from the word index. Its one parameter comes before the condition's.
        return new Search(
                "(" + Words.INDEX.matches(tx, query, above, below) + ") w cross join tasks t",
                "w.id",
                () -> new Where("t.id = w.id", query).and("w.id < ?", below));
    }

    static Search labelled(long project, String label) {
        return new Search(
                "task_labels l cross join tasks t",
                "l.task_id",
                () -> new Where(
                        "t.id = l.task_id and l.label = ? and l.task_id < ?", label, TaskIds.of(project + 1, 0)));
    }

    /** A status's first task, or 0. A walk in order of id need not begin before it, nor go past the last. */
    static long first(Tx tx, long project, Status status) {
        return edge(tx, project, status, "status, id");
    }

    static long last(Tx tx, long project, Status status) {
        return edge(tx, project, status, "status desc, id desc");
    }

    private static long edge(Tx tx, long project, Status status, String order) {
        // As a range, the status is part of the order, which PostgreSQL then cannot get by walking the primary key.
        return tx.number(
                "select id as n from tasks where project_id = ? and status between ? and ? order by " + order
                        + " limit 1",
                project,
                status,
                status);
    }

    static Search only(Task task) {
        return new Search("tasks t", "t.id", () -> new Where("t.id = ?", task.id()));
    }

    /** The task that the query is the id of. A bare number is as likely to be a word, so it does not count. */
    static Optional<Task> named(Tx tx, Caller caller, String query) {
        return query.strip().chars().allMatch(Character::isDigit) ? Optional.empty() : Tasks.find(tx, caller, query);
    }

    /** The condition for those after a task of that project, and in those workstreams if any are given. */
    Where after(long task, List<String> workstreams) {
        return condition.get().and(id + " > ?", task).andAmong("t.workstream", workstreams);
    }

    /** The workstreams to look in: the one named, or all that the caller may see. Empty for all there are. */
    static List<String> scope(Tx tx, Caller caller, @Nullable String workstream) {
        if (workstream == null) {
            return caller.workstreams();
        }
        Workstreams.require(tx, caller, workstream);
        return List.of(workstream);
    }
}
