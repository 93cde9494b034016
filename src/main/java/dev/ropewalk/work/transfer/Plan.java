package dev.ropewalk.work.transfer;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Warnings;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Tasks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What publishing an upload will do, worked out from one snapshot. It holds ids and links, never a task's text. */
final class Plan {
    /** Changes to existing tasks are made in the last transaction, for which the project's other writers wait. */
    private static final int MOST_CHANGES = 20_000;

    /** What is to happen to a task that the ledger already has. */
    record Change(long seq, Task seen, Baseline then, boolean content, boolean links, boolean status) {}

    /** New tasks that the ledger's counters cannot tell apart. */
    record Kind(@Nullable String workstream, List<String> labels, Status status) {}

    final Upload upload;
    final Links links = new Links();
    final List<Change> changes = new ArrayList<>();
    final Map<Kind, Long> kinds = new HashMap<>();
    final Set<String> workstreams = new HashSet<>();
    final List<Long> withComments = new ArrayList<>();

    /** The new tasks that have links, each with their hash. */
    final Map<Long, String> linked = new HashMap<>();

    private final Map<String, Long> byRef = new HashMap<>();
    private final Map<Long, String> fresh = new HashMap<>();
    private final Warnings warnings = new Warnings();
    private boolean touchesLedger;
    private long updated;

    Plan(Tx tx, Caller caller, Upload upload) {
        this.upload = upload;
        tx.list(
                "select ref, task_id, new_status from import_items where project_id = ?",
                row -> {
                    byRef.put(row.text("ref"), row.number("task_id"));
                    if (row.textOrNull("new_status") != null) {
                        fresh.put(row.number("task_id"), row.text("ref"));
                    }
                    return true;
                },
                upload.project());
        for (List<Entry> page = Entry.after(tx, upload.project(), 0);
                !page.isEmpty();
                page = Entry.after(tx, upload.project(), page.getLast().seq())) {
            page.forEach(entry -> consider(tx, caller, entry));
        }
        if (touchesLedger) {
            addTheLedgersLinks(tx);
        }
        links.breakLoops()
                .forEach(link -> warnings.add(
                        "Dropped, as " + (link.toParent ? "parents" : "dependencies") + " that close a cycle",
                        name(link.task) + " -> " + name(link.other)));
    }

    boolean isNew(long task) {
        return fresh.containsKey(task);
    }

    Importing.Outcome outcome() {
        return new Importing.Outcome(fresh.size(), updated, upload.items() - fresh.size() - updated, warnings.lines());
    }

    private void consider(Tx tx, Caller caller, Entry entry) {
        Long parent = entry.parent() == null
                ? null
                : resolve(tx, caller, entry, entry.parent(), "parents").orElse(null);
        Set<Long> dependencies = new LinkedHashSet<>();
        entry.dependsOn()
                .forEach(
                        name -> resolve(tx, caller, entry, name, "dependencies").ifPresent(dependencies::add));
        String hash = Baseline.links(parent, dependencies);
        Baseline baseline = entry.baseline();
        boolean takesLinks = baseline == null ? create(entry, hash) : update(tx, entry, baseline, hash);
        if (!entry.comments().isEmpty()) {
            withComments.add(entry.seq());
        }
        if (takesLinks) {
            dependencies.forEach(other -> links.add(new Links.Link(entry.task(), other, false, true)));
            if (parent != null) {
                links.add(new Links.Link(entry.task(), parent, true, true));
            }
            // A loop through older tasks needs one of them to wait for something new: a child, or a dependency.
            touchesLedger |= baseline != null || (parent != null && !isNew(parent));
        }
    }

    private boolean create(Entry entry, String hash) {
        kinds.merge(new Kind(entry.workstream(), entry.labels(), entry.status()), 1L, Long::sum);
        Optional.ofNullable(entry.workstream()).ifPresent(workstreams::add);
        entry.takenAliases()
                .forEach(alias -> warnings.add(
                        "Ids that already mean another task here, and go on doing so",
                        alias + (entry.task() < 0 ? "" : " is " + TaskIds.name(entry.task()))));
        if (!hash.isEmpty()) {
            linked.put(entry.task(), hash);
        }
        return true;
    }

    private boolean update(Tx tx, Entry entry, Baseline old, String hash) {
        boolean content = !entry.content().equals(old.content());
        boolean relinked = !hash.equals(old.links());
        boolean status = entry.status() != old.status();
        boolean changed = !entry.comments().isEmpty();
        if (content || relinked || status) {
            Task task = Tasks.load(tx, entry.task());
            if ((content || relinked)
                    && (task.revision() != old.revision() || (task.status().isClosed() && task.fence() > 0))) {
                warnings.add("Not updated, as they have been edited or finished here", entry.id());
                content = false;
                relinked = false;
            }
            status &= task.status() != entry.status();
            if (status && (task.fence() > 0 || task.status() != old.status())) {
                warnings.add("Kept in their status, as they have been worked on here", entry.id());
                status = false;
            }
            if (content || relinked || status) {
                var then = new Baseline(
                        task.id(),
                        content ? entry.content() : old.content(),
                        relinked ? hash : old.links(),
                        status ? entry.status() : old.status(),
                        old.revision() + (content || relinked ? 1 : 0));
                add(new Change(entry.seq(), task, then, content, relinked, status));
                Optional.ofNullable(content ? entry.workstream() : null).ifPresent(workstreams::add);
                changed = true;
            }
        }
        updated += changed ? 1 : 0;
        return relinked;
    }

    private void add(Change change) {
        if (changes.size() == MOST_CHANGES) {
            throw Problem.tooLarge(
                    "An import changes at most " + MOST_CHANGES + " tasks that are already here.",
                    "Import the backlog in parts.");
        }
        changes.add(change);
    }

    /** A task of this upload, an earlier one from its source, or one of the ledger. A bare number is never the ledger's. */
    private Optional<Long> resolve(Tx tx, Caller caller, Entry entry, String name, String kind) {
        String ref = Item.ref(name);
        Optional<Long> found = Optional.ofNullable(byRef.get(ref))
                .or(() -> Optional.ofNullable(
                                Baseline.of(tx, upload, List.of(ref)).get(ref))
                        .map(Baseline::task))
                .or(() -> ref.matches("[#\\d.]+") || isFromAnotherProject(tx)
                        ? Optional.empty()
                        : Tasks.find(tx, caller, name).map(Task::id));
        if (found.isEmpty()) {
            warnings.add("Dropped, as " + kind + " that point nowhere", entry.id() + " -> " + name);
        }
        return found;
    }

    private boolean isFromAnotherProject(Tx tx) {
        return upload.origin().startsWith(Origins.EXPORT) && !upload.origin().equals(Origins.of(tx, upload.project()));
    }

    private void addTheLedgersLinks(Tx tx) {
        Set<Long> replaced = new HashSet<>();
        changes.stream()
                .filter(Change::links)
                .forEach(change -> replaced.add(change.seen().id()));
        long first = TaskIds.of(upload.project(), 0);
        long end = TaskIds.of(upload.project() + 1, 0);
        tx
                .list(
                        "select task_id as task, on_id as other, 0 as up from dependencies where task_id > ? and task_id < ?"
                                + " union all select id, parent, 1 from tasks where id > ? and id < ? and parent is not null",
                        row -> new Links.Link(row.number("task"), row.number("other"), row.flag("up"), false),
                        first,
                        end,
                        first,
                        end)
                .stream()
                .filter(link -> !replaced.contains(link.task) && !isNew(link.task))
                .forEach(links::add);
    }

    private String name(long task) {
        return fresh.getOrDefault(task, TaskIds.name(task));
    }
}
