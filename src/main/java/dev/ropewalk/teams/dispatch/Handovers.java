package dev.ropewalk.teams.dispatch;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.Attempts;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.Settings;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.claims.Taking;
import dev.ropewalk.work.plan.Draft;
import dev.ropewalk.work.plan.Editing;
import dev.ropewalk.work.review.CheckResult;
import dev.ropewalk.work.review.Deliveries;
import dev.ropewalk.work.review.Policy;
import java.util.List;
import java.util.stream.Stream;

/** What is owed to a team's deliveries: a push, a verification, a merge, and a teammate's look. */
public final class Handovers {
    static final String VERIFY = "verify";

    /** How often a runner tries a check that it cannot finish, before it asks a person. */
    public static final int TRIES = 3;

    private static final String FROM =
            " from handovers h join deliveries d on d.id = h.delivery_id join tasks t on t.id = h.task_id join launches l on l.id = h.launch_id";
    private static final String STANDS = "t.delivery_id = d.id and d.state in ('in_review', 'accepted')";
    private static final String UNCHECKED = "h.checked_head <> coalesce(d.head, 'none')";
    private static final String UNMERGED = "l.integrate is not null and h.merged_head <> coalesce(d.head, '')";

    private record Owed(Task task, String launchId, boolean unchecked) {}

    private Handovers() {}

    /** Makes the task need the runner's check. */
    static void requireVerify(Tx tx, Caller by, Task task) {
        Draft draft = Draft.of(tx, task);
        Contract old = draft.contract();
        Check verify = Check.named(Check.Type.REPORTED, VERIFY);
        if (!old.checks().contains(verify)) {
            List<Check> checks =
                    Stream.concat(old.checks().stream(), Stream.of(verify)).toList();
            var contract =
                    new Contract(old.title(), old.description(), old.acceptance(), old.specs(), old.paths(), checks);
            Editing.apply(
                    tx,
                    by,
                    task,
                    new Draft(contract, draft.priority(), draft.labels(), draft.workstream(), draft.parent()),
                    null);
        }
    }

    /** Starts the checks that are due. Each goes to the runner that has the commit. */
    static List<Assignment> toCheck(Tx tx, long project, Runner runner, int room) {
        return tx
                .list(
                        "select " + Task.COLUMNS + ", h.launch_id, h.checked_head" + FROM
                                + " where h.project_id = ? and h.runner_id = ? and " + STANDS
                                + " and (" + UNCHECKED + " or (" + UNMERGED
                                + " and (t.clears = 1 or d.state = 'accepted')))"
                                + " and not exists (select 1 from attempts where task_id = t.id and kind = 'check' and state <> 'ended')"
                                + " and (select coalesce(sum(counts), 0) from attempts where task_id = t.id and kind = 'check' and started_at >= d.created_at) < ?"
                                + " order by d.id limit ?",
                        row -> new Owed(
                                Task.read(row),
                                row.text("launch_id"),
                                !row.text("checked_head").equals(row.textOrNull("head"))),
                        project,
                        runner.id(),
                        TRIES,
                        room)
                .stream()
                .map(owed -> check(tx, runner, owed))
                .toList();
    }

    /** Deliveries that passed their check, whose head no teammate has looked over. */
    static List<Task> toLookOver(Tx tx, Launch launch) {
        return tx.list(
                "select " + Task.COLUMNS + FROM
                        + " where h.project_id = ? and h.launch_id = ? and d.state = 'in_review' and not " + UNCHECKED
                        + " and not exists (select 1 from attempts where task_id = t.id and kind = 'review' and coalesce(head, '') = coalesce(d.head, '')"
                        + " and started_at >= d.created_at and (outcome is null or outcome = 'done' or counts = 1)) order by d.id",
                Task::read,
                launch.project(),
                launch.id());
    }

    /** Forgets those to which nothing more can be owed. */
    static void sweep(Tx tx, long project, Runner runner) {
        tx.update(
                "delete from handovers where task_id in (select h.task_id" + FROM
                        + " where h.project_id = ? and h.runner_id = ? and d.state <> 'in_review'"
                        + " and not (d.state = 'accepted' and coalesce(t.delivery_id, '') = d.id and (" + UNCHECKED
                        + " or ("
                        + UNMERGED + "))))",
                project,
                runner.id());
    }

    private static Assignment check(Tx tx, Runner runner, Owed owed) {
        Task task = owed.task();
        Launch launch = Launch.load(tx, owed.launchId());
        Attempt attempt = Attempts.begin(tx, launch, runner, Attempt.Kind.CHECK, null, task);
        boolean verify = owed.unchecked() && runner.verifies();
        boolean merge = task.clears() || task.status() == Status.ACCEPTED || (verify && awaitsOnlyVerify(tx, task));
        return new Assignment(
                attempt.id(),
                attempt.kind(),
                Dispatch.seconds(tx, attempt),
                task.name(),
                Taking.branch(task),
                List.of(),
                task.head(),
                null,
                new Assignment.Gate(verify, merge ? launch.integrate() : null));
    }

    /** Such a delivery is merged before it is reported as verified, so that nothing is built on one that then conflicts. */
    private static boolean awaitsOnlyVerify(Tx tx, Task task) {
        Policy policy = Policy.of(tx, task, Deliveries.latest(tx, task).orElseThrow());
        Settings rules = policy.settings();
        boolean unblocks = rules.unblockOn() == Settings.UnblockOn.VERIFIED
                || (rules.acceptance() == Settings.Policy.CHECKS && rules.autoFinalize());
        return unblocks
                && policy.checks().stream()
                        .allMatch(
                                check -> check.name().equals(VERIFY) || check.outcome() == CheckResult.Outcome.PASSED);
    }
}
