package dev.ropewalk.work.plan;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Projects;
import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Counts;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.TaskReply;
import dev.ropewalk.work.TaskSummary;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.Topics;
import dev.ropewalk.work.review.AcceptanceCheck;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Adds tasks and workstreams. */
public final class Creating {
    public record Create(
            @Arg(max = Fields.TITLE) String title,
            @JsonUnwrapped Fields fields) {}

    public record Item(
            @Arg(value = "A name by which its siblings' `depends_on` and `parent` can refer to it.", orNumber = true)
            @Nullable
            String ref,

            @Arg(max = Fields.TITLE) String title,
            @JsonUnwrapped Fields fields) {}

    public record CreateMany(
            @Arg(items = 500, hint = "As task.create, plus a ref for siblings' depends_on")
            List<Item> tasks) {}

    public record Made(
            String id,
            long revision,
            Status status,
            @Nullable String ref) {}

    public record MadeMany(List<Made> tasks) {}

    public record NewWorkstream(
            @Arg(value = Projects.KEY_DOC, pattern = Projects.KEY)
            String key,

            @Nullable String name) {}

    public record WorkstreamMade(Workstreams.Workstream workstream) {}

    private final AcceptanceCheck checks;

    public Creating(AcceptanceCheck checks) {
        this.checks = checks;
    }

    @Op(name = "task.create", kind = COMMAND, scope = Scope.WORK_WRITE, tool = Tools.COMMAND_TOOL, doc = "Adds a task.")
    public TaskReply create(Tx tx, Caller caller, Create request) {
        long id = add(tx, caller, List.of(new Item(null, request.title(), request.fields())))
                .getFirst();
        return new TaskReply(TaskSummary.of(Tasks.about(caller, Tasks.load(tx, id))));
    }

    @Op(
            name = "task.create_many",
            kind = COMMAND,
            scope = Scope.WORK_WRITE,
            tool = Tools.COMMAND_TOOL,
            doc = "Adds several tasks, all or none, and returns them in order.")
    public MadeMany createMany(Tx tx, Caller caller, CreateMany request) {
        if (request.tasks().isEmpty()) {
            throw Problem.invalidField("tasks", "is empty", "Give at least one task.");
        }
        List<Long> ids = add(tx, caller, request.tasks());
        return new MadeMany(IntStream.range(0, ids.size())
                .mapToObj(i -> new Made(
                        TaskIds.name(ids.get(i)),
                        1,
                        Status.OPEN,
                        request.tasks().get(i).ref()))
                .toList());
    }

    @Op(
            name = "workstream.create",
            kind = COMMAND,
            scope = {Scope.WORK_WRITE, Scope.ADMIN},
            tool = Tools.COMMAND_TOOL,
            doc = "Adds a workstream: a part of the ledger to which members can be limited.")
    public WorkstreamMade createWorkstream(Tx tx, Caller caller, NewWorkstream request) {
        if (!caller.workstreams().isEmpty()) {
            throw Problem.forbidden("A member who is limited to some workstreams cannot add one.", "Ask an admin.");
        }
        var workstream = new Workstreams.Workstream(request.key(), requireNonNullElse(request.name(), request.key()));
        Workstreams.create(tx, caller.projectId(), workstream);
        Events.add(tx, caller, "workstream.created", workstream);
        return new WorkstreamMade(workstream);
    }

    private List<Long> add(Tx tx, Caller caller, List<Item> items) {
        items.forEach(item -> checks.requirePossible(tx, caller, item.fields().checks()));
        long first = TaskIds.next(tx, caller.projectId());
        List<Long> ids = LongStream.range(first, first + items.size()).boxed().toList();
        Map<String, Long> refs = refs(items, first);
        Function<String, Long> resolve = name -> Optional.ofNullable(refs.get(name))
                .orElseGet(() -> Tasks.other(tx, caller, name).id());
        Map<Long, String> names = new HashMap<>();
        Set<Long> toRefresh = new LinkedHashSet<>();
        // Names are resolved before any task is added, so that a guess at a sibling's number is not taken for it.
        List<List<Long>> dependencies = items.stream()
                .map(item -> requireNonNullElse(item.fields().dependsOn(), List.<String>of()).stream()
                        .map(resolve)
                        .toList())
                .toList();
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            long id = ids.get(i);
            Long parent = item.fields().parent() == null
                    ? null
                    : resolve.apply(item.fields().parent());
            Draft draft = Draft.titled(item.title()).with(null, item.fields());
            draft = draft.placed(workstreamOf(tx, caller, draft.workstream(), parent), parent);
            TaskWriter.insert(tx, id, draft, Status.OPEN.word(), caller.memberId());
            Counts.add(tx, caller.projectId(), draft.workstream(), draft.labels(), Status.OPEN, 1);
            Events.add(tx, caller, id, "task.created", null);
            names.put(id, requireNonNullElse(item.ref(), "(new) " + Texts.cut(item.title(), 40)));
            if (parent != null) {
                toRefresh.add(parent);
            }
            if (parent != null || !dependencies.get(i).isEmpty()) {
                toRefresh.add(id);
            }
        }
        IntStream.range(0, ids.size()).forEach(i -> TaskWriter.link(tx, ids.get(i), dependencies.get(i)));
        TaskWriter.requireNoCycle(
                tx, caller, toRefresh.stream().filter(id -> id >= first).toList(), names);
        toRefresh.forEach(id -> Readiness.refresh(tx, id));
        tx.signal(Topics.offers(caller.projectId()));
        return ids;
    }

    private static Map<String, Long> refs(List<Item> items, long first) {
        Map<String, Long> refs = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            String ref = items.get(i).ref();
            if (ref != null && refs.put(ref, first + i) != null) {
                throw Problem.invalidField(
                        "tasks[" + i + "].ref", "repeats " + Texts.quote(ref), "Give each task its own ref.");
            }
        }
        return refs;
    }

    /** The one named, else the parent's, else the only one that the caller may see. */
    private static @Nullable String workstreamOf(Tx tx, Caller caller, @Nullable String named, @Nullable Long parent) {
        if (named != null) {
            Workstreams.require(tx, caller, named);
            return named;
        }
        String inherited = parent == null
                ? null
                : Tasks.visible(tx, caller, parent).map(Task::workstream).orElse(null);
        if (inherited != null || caller.workstreams().isEmpty()) {
            return inherited;
        }
        if (caller.workstreams().size() > 1) {
            throw Problem.invalidField(
                    "workstream", "is required", "Name one of yours: " + String.join(", ", caller.workstreams()) + ".");
        }
        return caller.workstreams().getFirst();
    }
}
