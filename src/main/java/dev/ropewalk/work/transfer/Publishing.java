package dev.ropewalk.work.transfer;

import dev.ropewalk.access.Steps;
import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Counts;
import dev.ropewalk.work.Cycles;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Topics;
import dev.ropewalk.work.claims.Sessions;
import dev.ropewalk.work.plan.Draft;
import dev.ropewalk.work.plan.Editing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link Plan}. Whatever could affect a visible task waits for the last transaction. */
final class Publishing {
    private static final int AT_ONCE = 500;

    private final Steps steps;
    private final Plan plan;
    private final long project;

    private Publishing(Steps steps, Plan plan) {
        this.steps = steps;
        this.plan = plan;
        this.project = plan.upload.project();
    }

    static Importing.Outcome run(Steps steps, String id) {
        Plan plan = steps.read((tx, caller) -> Upload.find(tx, caller, id).map(upload -> new Plan(tx, caller, upload)))
                .orElse(null);
        if (plan != null && !plan.upload.dryRun()) {
            new Publishing(steps, plan).linkStagedTasks();
        }
        // If a retry's twin has published it meanwhile, this is where the receipt is found.
        return steps.commit((tx, caller) -> {
            Upload upload = Upload.touch(tx, caller, id);
            if (plan == null || upload.items() != plan.upload.items()) {
                throw overtaken("Tasks were added to the import");
            }
            if (!upload.dryRun()) {
                new Publishing(steps, plan).publish(tx, caller);
            }
            tx.update("delete from import_items where project_id = ?", upload.project());
            tx.update("delete from imports where project_id = ?", upload.project());
            return plan.outcome();
        });
    }

    /** Safe to repeat. A task's bits depend on its children, so they are worked out once all links stand. */
    private void linkStagedTasks() {
        var toRefresh = new TreeSet<>(plan.linked.keySet());
        List<Long> linked = List.copyOf(toRefresh);
        linked.stream()
                .map(this::parentOf)
                .filter(parent -> parent != null && plan.isNew(parent))
                .forEach(toRefresh::add);
        inSmallTransactions(linked, this::link);
        inSmallTransactions(List.copyOf(toRefresh), (tx, tasks) -> tasks.forEach(task -> Readiness.refresh(tx, task)));
    }

    private void link(Tx tx, List<Long> tasks) {
        List<@Nullable Object[]> dependencies = new ArrayList<>();
        List<@Nullable Object[]> parents = new ArrayList<>();
        List<@Nullable Object[]> hashes = new ArrayList<>();
        for (long task : tasks) {
            dependenciesOf(task).forEach(other -> dependencies.add(new @Nullable Object[] {task, other}));
            Long parent = parentOf(task);
            if (parent != null && plan.isNew(parent)) {
                parents.add(new @Nullable Object[] {parent, task});
            }
            hashes.add(new @Nullable Object[] {plan.linked.get(task), task});
        }
        tx.updateEach("insert into dependencies (task_id, on_id) values (?, ?) on conflict do nothing", dependencies);
        tx.updateEach("update tasks set parent = ? where id = ?", parents);
        tx.updateEach("update imported_tasks set links = ? where task_id = ?", hashes);
    }

    private void inSmallTransactions(List<Long> tasks, BiConsumer<Tx, List<Long>> work) {
        tasks.stream()
                .gather(Gatherers.windowFixed(AT_ONCE))
                .forEach(some -> steps.write((tx, caller) -> {
                    Upload.find(tx, caller, plan.upload.id()).ifPresent(upload -> {
                        var _ = Upload.touch(tx, caller, upload.id());
                        work.accept(tx, some);
                    });
                    return true;
                }));
    }

    private void publish(Tx tx, Caller caller) {
        for (String key : plan.workstreams) {
            if (!Workstreams.exists(tx, project, key)) {
                Workstreams.create(tx, project, new Workstreams.Workstream(key, key));
            }
        }
        for (Status status : List.of(Status.OPEN, Status.ACCEPTED, Status.CANCELLED)) {
            tx.update(
                    "update tasks set status = ? where id in (select task_id from import_items where project_id = ? and new_status = ?)",
                    status,
                    project,
                    status);
        }
        plan.kinds.forEach(
                (kind, count) -> Counts.add(tx, project, kind.workstream(), kind.labels(), kind.status(), count));
        // Old links go first, or a dependency that has been turned round would look like a loop on the way.
        plan.changes.forEach(change -> unlink(tx, change));
        adopt(tx);
        plan.changes.forEach(change -> change(tx, caller, change));
        Holds.apply(tx, caller);
        for (long seq : plan.withComments) {
            Entry entry = stored(tx, seq, "entry", Entry.class);
            entry.comments()
                    .forEach(text -> Events.add(tx, caller, entry.task(), "task.commented", Map.of("text", text)));
        }
        Importing.Outcome outcome = plan.outcome();
        if (outcome.created() + outcome.updated() > 0) {
            Events.add(
                    tx, caller, "import.published", Map.of("created", outcome.created(), "updated", outcome.updated()));
            tx.signal(Topics.offers(project));
        }
    }

    private void unlink(Tx tx, Plan.Change change) {
        Task seen = change.seen();
        Task now = Tasks.load(tx, seen.id());
        if (now.revision() != seen.revision() || now.status() != seen.status() || now.fence() != seen.fence()) {
            throw overtaken(seen.name() + " was changed");
        }
        if (change.links()) {
            tx.update("delete from dependencies where task_id = ?", seen.id());
            tx.update("update tasks set parent = null where id = ?", seen.id());
        }
    }

    /** Gives older tasks their new children. */
    private void adopt(Tx tx) {
        List<Long> adopted = new ArrayList<>();
        for (long task : plan.linked.keySet()) {
            Long parent = parentOf(task);
            if (parent != null && !plan.isNew(parent)) {
                tx.update("update tasks set parent = ? where id = ?", parent, task);
                Readiness.refresh(tx, task);
                Readiness.refresh(tx, parent);
                adopted.add(task);
            }
        }
        if (!Cycles.through(tx, adopted).isEmpty()) {
            throw overtaken("Dependencies were changed");
        }
    }

    private void change(Tx tx, Caller caller, Plan.Change change) {
        Task seen = change.seen();
        if (change.content() || change.links()) {
            Draft fields = change.content()
                    ? Staging.draftOf(stored(tx, change.seq(), "item", Item.class))
                    : Draft.of(tx, seen);
            Long parent = change.links() ? parentOf(seen.id()) : seen.parent();
            Editing.apply(
                    tx,
                    caller,
                    seen,
                    fields.placed(fields.workstream(), parent),
                    change.links() ? dependenciesOf(seen.id()) : null);
        }
        if (change.status()) {
            Status status = change.then().status();
            Sessions.endAll(tx, seen);
            Tasks.move(tx, Tasks.load(tx, seen.id()), status);
            Events.add(
                    tx,
                    caller,
                    seen.id(),
                    "task." + (status.isClosed() ? status.word() : "reopened"),
                    Map.of("reason", "So its source says."));
            var _ = Readiness.spread(tx, seen.id());
        }
        change.then().save(tx);
    }

    private <T> T stored(Tx tx, long seq, String column, Class<T> type) {
        return tx.one(
                        "select " + column + " from import_items where project_id = ? and seq = ?",
                        row -> row.json(column, type),
                        project,
                        seq)
                .orElseThrow();
    }

    private @Nullable Long parentOf(long task) {
        return plan.links.of(task).stream()
                .filter(link -> link.toParent)
                .map(link -> link.other)
                .findFirst()
                .orElse(null);
    }

    private List<Long> dependenciesOf(long task) {
        return plan.links.of(task).stream()
                .filter(link -> !link.toParent)
                .map(link -> link.other)
                .toList();
    }

    private static Problem overtaken(String what) {
        return Problem.conflict(
                "import_overtaken", what + " while it was being published.", "Nothing was imported. Import again.");
    }
}
