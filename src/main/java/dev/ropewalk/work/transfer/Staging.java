package dev.ropewalk.work.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Projects;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Dependency;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Words;
import dev.ropewalk.work.plan.Draft;
import dev.ropewalk.work.plan.TaskWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Takes in one batch of an upload: finds the items that the ledger already has, and stages a task for each other. */
final class Staging {
    private static final int MOST_LINKS = 500_000;
    private static final Pattern OWN_ID = Pattern.compile("t-(\\d{1,7})");

    private final Tx tx;
    private final Caller caller;
    private final Upload upload;
    private final long project;
    private final List<@Nullable Object[]> items = new ArrayList<>();
    private final List<@Nullable Object[]> baselines = new ArrayList<>();
    private final List<@Nullable Object[]> aliases = new ArrayList<>();
    private final List<@Nullable Object[]> particulars = new ArrayList<>();
    private final Set<String> usedAliases = new HashSet<>();
    private long nextId;

    Staging(Tx tx, Caller caller, Upload upload) {
        this.tx = tx;
        this.caller = caller;
        this.upload = upload;
        this.project = upload.project();
    }

    /** Returns how many items the upload now has. */
    long add(List<Item> batch) {
        if (batch.isEmpty()) {
            throw Problem.invalidField("tasks", "is empty", "Give at least one task.");
        }
        List<String> refs = batch.stream().map(item -> Item.ref(item.id())).toList();
        long links = upload.links()
                + batch.stream().mapToLong(item -> dependenciesOf(item).size()).sum();
        requireRoom(refs, links);
        Map<String, Baseline> known = Baseline.of(tx, upload, refs);
        boolean isOwnExport = upload.origin().equals(Origins.of(tx, project));
        batch.stream()
                .flatMap(item -> item.aliasRefs().stream())
                .gather(Gatherers.windowFixed(500))
                .forEach(some -> usedAliases.addAll(among("alias", "task_aliases", some)));
        nextId = TaskIds.next(tx, project);
        for (Item item : batch) {
            Baseline baseline = known.get(Item.ref(item.id()));
            add(item, baseline == null && isOwnExport ? ownTask(item) : baseline);
        }
        tx.updateEach(
                "insert into import_items (project_id, seq, ref, task_id, new_status, entry, item) values (?, ?, ?, ?, ?, ?, ?)",
                items);
        tx.updateEach(
                "insert into imported_tasks (task_id, project_id, ref, origin, content, links, status, revision) values (?, ?, ?, ?, ?, '', ?, 1)",
                baselines);
        tx.updateEach("insert into task_aliases (project_id, alias, task_id) values (?, ?, ?)", aliases);
        tx.updateEach("update tasks set created_at = ?, clears = ? where id = ?", particulars);
        tx.update("update imports set items = items + ?, links = ? where project_id = ?", batch.size(), links, project);
        return upload.items() + batch.size();
    }

    /** Deletes staged tasks. Their numbers will be used again, so nothing of them may stay. */
    static void unstage(Tx tx, List<Long> ids) {
        for (long id : ids) {
            tx.one("select labels from tasks where id = ?", row -> row.jsonList("labels", String.class), id)
                    .orElseThrow()
                    .forEach(label -> tx.update("delete from task_labels where label = ? and task_id = ?", label, id));
            Words.INDEX.put(tx, id, List.of());
            tx.update("delete from tasks where id = ?", id);
        }
    }

    static Draft draftOf(Item item) {
        String workstream = item.fields().workstream();
        try {
            if (workstream != null && !workstream.matches(Projects.KEY)) {
                throw Problem.invalidField("workstream", "cannot be " + Texts.quote(workstream), Projects.KEY_DOC);
            }
            return Draft.titled(item.title()).with(null, item.fields());
        } catch (Problem fault) {
            throw new Problem(
                    fault.status(),
                    fault.code(),
                    "Task " + Texts.quote(item.id()) + ": " + fault.getMessage(),
                    fault.next());
        }
    }

    private void add(Item item, @Nullable Baseline baseline) {
        long seq = upload.items() + items.size() + 1;
        Draft draft = draftOf(item);
        String content = Baseline.content(draft);
        long task = baseline != null ? baseline.task() : number(item);
        List<String> taken = baseline != null ? List.of() : stage(item, task, draft, content);
        long id = baseline == null && upload.dryRun() ? -seq : task;
        var entry = new Entry(
                seq,
                item.id(),
                id,
                baseline,
                content,
                item.arrivesAs(),
                draft.workstream(),
                draft.labels(),
                item.fields().parent(),
                dependenciesOf(item),
                newComments(item, baseline),
                taken);
        boolean replaces = baseline != null && !baseline.content().equals(content);
        items.add(new @Nullable Object[] {
            project,
            seq,
            Item.ref(item.id()),
            id,
            baseline == null ? entry.status() : null,
            Json.text(entry),
            replaces ? Json.text(item) : null
        });
    }

    /** Returns the aliases that it could not be given. */
    private List<String> stage(Item item, long id, Draft draft, String content) {
        List<String> taken = new ArrayList<>();
        for (String alias : item.aliasRefs()) {
            Matcher own = OWN_ID.matcher(alias);
            // A task's own id wins over an alias, so a number that is or will be another's is no use as one.
            if (own.matches() ? TaskIds.of(project, Long.parseLong(own.group(1))) != id : !usedAliases.add(alias)) {
                taken.add(alias);
            } else if (!upload.dryRun() && !own.matches()) {
                aliases.add(new @Nullable Object[] {project, alias, id});
            }
        }
        if (!upload.dryRun()) {
            TaskWriter.insert(tx, id, draft, "staged", caller.memberId());
            baselines.add(
                    new @Nullable Object[] {id, project, Item.ref(item.id()), upload.origin(), content, item.arrivesAs()
                    });
            if (item.createdAt() != null || item.status().isClosed()) {
                particulars.add(new @Nullable Object[] {
                    requireNonNullElse(item.createdAt(), tx.now()),
                    item.status().isClosed(),
                    id
                });
            }
        }
        return taken;
    }

    /** The next number or, for an item called T-n, that one if it is still to come. */
    private long number(Item item) {
        Matcher own = OWN_ID.matcher(Item.ref(item.id()));
        long id = own.matches() ? Math.max(nextId, TaskIds.of(project, Long.parseLong(own.group(1)))) : nextId;
        nextId = id + 1;
        return id;
    }

    /** A task of this very project. If it is still at the exported revision, what differs was edited in the file. */
    private @Nullable Baseline ownTask(Item item) {
        Task task = Tasks.find(tx, caller, item.id())
                .filter(found -> found.name().equals(item.id()))
                .orElse(null);
        if (task == null) {
            return null;
        }
        return new Baseline(
                task.id(),
                Baseline.content(Draft.of(tx, task)),
                Baseline.links(
                        task.parent(),
                        Dependency.of(tx, task.id()).stream()
                                .map(Dependency::id)
                                .toList()),
                // A status has no revision, so the file's counts only where it closes a task that was never begun.
                task.status() == Status.OPEN && task.fence() == 0 ? Status.OPEN : item.arrivesAs(),
                requireNonNullElse(item.revision(), 0L));
    }

    private List<String> newComments(Item item, @Nullable Baseline baseline) {
        List<Item.Comment> given = requireNonNullElse(item.comments(), List.of());
        Set<String> present = new HashSet<>();
        if (baseline != null && !given.isEmpty()) {
            Exporting.comments(Exporting.history(tx, baseline.task())).forEach(comment -> present.add(comment.text()));
        }
        return given.stream()
                .filter(comment -> !present.contains(comment.text()) && !present.contains(comment.signed()))
                .map(Item.Comment::signed)
                .toList();
    }

    private void requireRoom(List<String> refs, long links) {
        if (upload.items() + refs.size() > Importing.MOST_TASKS || links > MOST_LINKS) {
            throw Problem.tooLarge(
                    "An import has at most " + Importing.MOST_TASKS + " tasks and " + MOST_LINKS + " dependencies.",
                    "Import the backlog in parts.");
        }
        Set<String> seen = new HashSet<>(among("ref", "import_items", refs));
        for (String ref : refs) {
            if (!seen.add(ref)) {
                throw Problem.invalidField("tasks", "repeats the id " + Texts.quote(ref), "Give each task its own id.");
            }
        }
    }

    private List<String> among(String column, String table, List<String> values) {
        Where where = new Where("project_id = ?", project).andAmong(column, values);
        return tx.list(
                "select " + column + " from " + table + " where " + where.sql(),
                row -> row.text(column),
                where.parameters());
    }

    private static List<String> dependenciesOf(Item item) {
        return requireNonNullElse(item.fields().dependsOn(), List.of());
    }
}
