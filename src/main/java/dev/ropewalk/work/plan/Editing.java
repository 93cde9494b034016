package dev.ropewalk.work.plan;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.Counts;
import dev.ropewalk.work.Dependency;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskView;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.Topics;
import dev.ropewalk.work.claims.ClaimedPaths;
import dev.ropewalk.work.review.Acceptance;
import dev.ropewalk.work.review.AcceptanceCheck;
import dev.ropewalk.work.review.Deliveries;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Changes a task's fields. */
public final class Editing {
    public enum Clearable {
        DESCRIPTION,
        ACCEPTANCE,
        SPECS,
        PATHS,
        CHECKS,
        LABELS,
        WORKSTREAM,
        PARENT,
        DEPENDS_ON
    }

    public record Update(
            @Arg(value = TaskIds.DOC, orNumber = true) String task,
            @Arg("The `revision` that you read.") long expectedRevision,
            @Arg(max = Fields.TITLE) @Nullable String title,
            @JsonUnwrapped Fields fields,
            @Arg("Fields to empty.") @Nullable List<Clearable> clear) {}

    public record Updated(TaskView task) {}

    private final AcceptanceCheck checks;

    public Editing(AcceptanceCheck checks) {
        this.checks = checks;
    }

    @Op(
            name = "task.update",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.WORK_PLAN},
            tool = Tools.COMMAND_TOOL,
            doc =
                    "Replaces the fields given. Its creator may until it is first claimed; after that it takes `work:plan`.")
    public Updated update(Tx tx, Caller caller, Update request) {
        Task task = Tasks.named(tx, caller, request.task());
        requireAuthority(caller, task, "edit");
        checks.requirePossible(tx, caller, request.fields().checks());
        List<Clearable> clear = requireNonNullElse(request.clear(), List.of());
        Draft draft = cleared(Draft.of(tx, task), clear).with(request.title(), request.fields());
        if (request.fields().parent() != null) {
            draft = draft.placed(
                    draft.workstream(),
                    Tasks.other(tx, caller, request.fields().parent()).id());
        }
        if (draft.workstream() != null) {
            Workstreams.require(tx, caller, draft.workstream());
        } else if (!caller.sees(null)) {
            throw Problem.forbidden(
                    "Without a workstream the task would be hidden from you.", "Ask a member who sees all of them.");
        }
        if (task.status().isClosed() && changesContract(task, draft)) {
            throw Tasks.closed(task);
        }
        List<String> named = request.fields().dependsOn();
        apply(
                tx,
                caller,
                task,
                draft,
                named == null && !clear.contains(Clearable.DEPENDS_ON) ? null : dependencies(tx, caller, task, named));
        if (task.revision() != request.expectedRevision()) {
            throw Problem.conflict(
                            "revision_mismatch",
                            task.name() + " is at revision " + task.revision() + ", not " + request.expectedRevision()
                                    + ".",
                            "Read it again with `work.prepare`, and redo your edit on that revision.")
                    .with("revision", task.revision());
        }
        TaskView view = TaskView.of(
                tx,
                caller,
                Tasks.load(tx, task.id()),
                Dependency.of(tx, task.id()),
                new ClaimedPaths(tx, task.project()));
        return new Updated(Json.bytes(view).length < Limits.REPLY_BYTES - 100 ? view : view.outline());
    }

    /** Stores the draft and, if given, a new set of dependencies, with all that follows from them. */
    public static void apply(Tx tx, Caller caller, Task task, Draft draft, @Nullable Collection<Long> dependencies) {
        Draft before = Draft.of(tx, task);
        TaskWriter.update(tx, task, draft);
        Counts.add(tx, task.project(), task.workstream(), task.labels(), task.status(), -1);
        Counts.add(tx, task.project(), draft.workstream(), draft.labels(), task.status(), 1);
        if (task.lease() != null && !draft.contract().paths().equals(task.paths())) {
            ClaimedPaths.replace(tx, caller, task, draft.contract().paths());
        }
        if (dependencies != null) {
            tx.update("delete from dependencies where task_id = ?", task.id());
            TaskWriter.link(tx, task.id(), dependencies);
        }
        if (dependencies != null || !Objects.equals(task.parent(), draft.parent())) {
            TaskWriter.requireNoCycle(tx, caller, List.of(task.id()), Map.of());
            Stream.of(task.id(), task.parent(), draft.parent())
                    .filter(Objects::nonNull)
                    .forEach(id -> Readiness.refresh(tx, id));
        }
        Events.add(
                tx, caller, task.id(), "task.updated", Map.of("changed", changed(before, draft, dependencies != null)));
        tx.signal(Topics.offers(task.project()));
        if (task.status() == Status.IN_REVIEW && changesContract(task, draft)) {
            Acceptance.reconsider(tx, caller, Deliveries.latest(tx, task).orElseThrow(), "the contract changed");
        }
    }

    /** A task is its creator's until somebody relies on it. */
    static void requireAuthority(Caller caller, Task task, String verb) {
        if (task.fence() > 0 || !task.creator().equals(caller.memberId())) {
            caller.require(Scope.WORK_PLAN, verb + " a task that another member made, or that has been claimed");
        }
    }

    private static boolean changesContract(Task task, Draft draft) {
        return !draft.contract().hash().equals(task.contractHash())
                || !draft.contract().specsHash().equals(task.specsHash());
    }

    /** Those named, and those that the caller could not have named because they are hidden. */
    private static List<Long> dependencies(Tx tx, Caller caller, Task task, @Nullable List<String> named) {
        return Stream.concat(
                        requireNonNullElse(named, List.<String>of()).stream()
                                .map(name -> Tasks.other(tx, caller, name).id()),
                        Dependency.of(tx, task.id()).stream()
                                .filter(old -> !caller.sees(old.workstream()))
                                .map(Dependency::id))
                .toList();
    }

    private static Draft cleared(Draft draft, List<Clearable> clear) {
        Contract old = draft.contract();
        return new Draft(
                new Contract(
                        old.title(),
                        clear.contains(Clearable.DESCRIPTION) ? null : old.description(),
                        clear.contains(Clearable.ACCEPTANCE) ? List.of() : old.acceptance(),
                        clear.contains(Clearable.SPECS) ? Map.of() : old.specs(),
                        clear.contains(Clearable.PATHS) ? List.of() : old.paths(),
                        clear.contains(Clearable.CHECKS) ? List.of() : old.checks()),
                draft.priority(),
                clear.contains(Clearable.LABELS) ? List.of() : draft.labels(),
                clear.contains(Clearable.WORKSTREAM) ? null : draft.workstream(),
                clear.contains(Clearable.PARENT) ? null : draft.parent());
    }

    private static List<String> changed(Draft before, Draft after, boolean relinked) {
        ObjectNode was = flat(before);
        ObjectNode now = flat(after);
        Set<String> names = new TreeSet<>(was.propertyNames());
        names.addAll(now.propertyNames());
        names.removeIf(name -> was.path(name).equals(now.path(name)));
        if (relinked) {
            names.add("depends_on");
        }
        return List.copyOf(names);
    }

    private static ObjectNode flat(Draft draft) {
        ObjectNode fields = (ObjectNode) Json.tree(draft);
        return fields.setAll((ObjectNode) fields.remove("contract"));
    }
}
