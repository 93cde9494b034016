package dev.ropewalk.work.transfer;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Brings a backlog in by small transactions that nobody sees, and a last one that shows it all. */
public final class Importing {
    public static final int MOST_TASKS = 200_000;
    public static final int MOST_AT_ONCE = 250;
    public static final int MOST_SAMPLES = 200;
    public static final int SAMPLED_TEXT = 200;
    public static final String RUNNING = "import_running";

    /** Enough of an item to know it again. */
    public record Sample(
            String id,

            @Arg(value = "Absent if the id is made from it.", max = 500) @Nullable
            String title,

            @Arg(value = "The first 200 characters.", max = SAMPLED_TEXT + 1) @Nullable
            String description) {}

    public record Begin(
            @Arg("Names the source, since ids repeat between sources: a hash of its path, or an export's `ropewalk`.")
            String origin,

            @Arg(value = "Some of its tasks, by which a source that has moved is known again.", items = MOST_SAMPLES)
            @Nullable
            List<Sample> samples,

            @Arg("Only report what would change.") @Nullable Boolean dryRun) {}

    public record Handle(String importId) {}

    public record Batch(
            String importId, @Arg(items = MOST_AT_ONCE) List<Item> tasks) {}

    public record Received(long received) {}

    public record Outcome(long created, long updated, long unchanged, List<String> warnings) {}

    @Op(
            name = "import.begin",
            kind = COMMAND,
            scope = Scope.WORK_PLAN,
            doc = "Starts an import. While another is active in the project, it answers `import_running`.")
    public Handle begin(Steps steps, Begin request) {
        if (!steps.caller().workstreams().isEmpty()) {
            throw Problem.forbidden(
                    "A member who is limited to some workstreams cannot import.", "Ask one who sees them all.");
        }
        clear(
                steps,
                (tx, caller) -> Upload.in(tx, caller.projectId())
                        .filter(other -> other.touchedAt().plus(Upload.IDLE).isBefore(tx.now()))
                        .isPresent());
        return steps.commit((tx, caller) -> {
            if (Upload.in(tx, caller.projectId()).isPresent()) {
                throw Problem.conflict(
                        RUNNING, "Another import is under way in this project.", "Try again when it has ended.");
            }
            String origin = Origins.recognize(
                    tx, caller.projectId(), request.origin(), requireNonNullElse(request.samples(), List.of()));
            String id = Ids.next("imp");
            tx.update(
                    "insert into imports (project_id, id, member_id, origin, dry_run, items, links, touched_at) values (?, ?, ?, ?, ?, 0, 0, ?)",
                    caller.projectId(),
                    id,
                    caller.memberId(),
                    origin,
                    requireNonNullElse(request.dryRun(), false),
                    tx.now());
            return new Handle(id);
        });
    }

    @Op(
            name = "import.add",
            kind = COMMAND,
            scope = Scope.WORK_PLAN,
            doc = "Uploads some of an import's tasks. Nobody sees them yet.")
    public Received add(Tx tx, Caller caller, Batch request) {
        return new Received(new Staging(tx, caller, Upload.touch(tx, caller, request.importId())).add(request.tasks()));
    }

    @Op(
            name = "import.publish",
            kind = COMMAND,
            scope = Scope.WORK_PLAN,
            doc = "Links the uploaded tasks and shows them all at once or, in a dry run, only says what that would do.")
    public Outcome publish(Steps steps, Handle request) {
        return Publishing.run(steps, request.importId());
    }

    @Op(name = "import.discard", kind = COMMAND, scope = Scope.WORK_PLAN, doc = "Drops an unpublished import.")
    public Nothing discard(Steps steps, Handle request) {
        clear(steps, (tx, caller) -> Upload.find(tx, caller, request.importId()).isPresent());
        return new Nothing();
    }

    private static void clear(Steps steps, BiPredicate<Tx, Caller> isToGo) {
        boolean more;
        do {
            more = steps.write((tx, caller) -> {
                if (isToGo.test(tx, caller)) {
                    Upload.abandon(tx, caller.projectId());
                }
                return Upload.sweep(tx, caller.projectId());
            });
        } while (more);
    }
}
