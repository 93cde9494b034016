package dev.ropewalk.evals.runs;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Bulk;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds, makes and moves Runs. */
public final class Runs {
    public static final int MOST_TRIALS = 100;
    public static final String TREE = "[0-9a-f]{40}|[0-9a-f]{64}";
    public static final String RECEIPT_DOC = "Names this submission: the same receipt always gives the same Run.";
    private static final String SELECT = "select * from eval_runs where public_id is not null and ";
    private static final String NEXT = "`run_groups` shows a Version's Runs.";

    /** A Run's names. */
    public record Made(String group, String run) {
        public static Made of(Run run) {
            return new Made(run.group(), run.name());
        }
    }

    private Runs() {}

    public static Run get(Tx tx, long id) {
        return tx.one(SELECT + "id = ?", Runs::read, id).orElseThrow();
    }

    public static Run named(Tx tx, long project, String name) {
        return tx.one(SELECT + "public_id = ? and project_id = ?", Runs::read, name, project)
                .orElseThrow(() -> Problem.notFound("Run", name, NEXT));
    }

    public static Run named(Tx tx, long project, Pinned version, String name) {
        return within(version, List.of(named(tx, project, name))).getFirst();
    }

    /** The Run of that name, or all of the Group of that name. */
    public static List<Run> trials(Tx tx, long project, String name) {
        List<Run> group = tx.list(SELECT + "group_id = ? and project_id = ? order by trial", Runs::read, name, project);
        return group.isEmpty() ? List.of(named(tx, project, name)) : group;
    }

    public static List<Run> within(Pinned version, List<Run> runs) {
        for (Run run : runs) {
            if (run.versionId() != version.id()) {
                throw Problem.invalid(
                        "The Run `" + run.name() + "` is of a different Version, not of " + version.benchmark() + " "
                                + version.version() + ".",
                        "Only Runs of one Version can be read or compared together. " + NEXT);
            }
        }
        return runs;
    }

    /** The complete Runs of a Version at a git tree, oldest first. */
    public static List<Run> completeAt(Tx tx, Pinned version, String tree) {
        return tx.list(
                SELECT + "version_id = ? and tree = ? and state = 'complete' order by id",
                Runs::read,
                version.id(),
                tree);
    }

    /** The first trial of each Group, newest first. */
    static List<Run> firstTrials(Tx tx, Pinned version, long before, int count) {
        return tx.list(
                SELECT + "version_id = ? and trial = 1 and id < ? order by id desc limit ?",
                Runs::read,
                version.id(),
                before,
                count);
    }

    public static Optional<Run> withReceipt(Tx tx, long project, @Nullable String receipt) {
        return receipt == null
                ? Optional.empty()
                : tx.one(SELECT + "project_id = ? and receipt = ?", Runs::read, project, receipt);
    }

    /** Adds a Run that nobody sees until it is {@linkplain #publish published}. */
    public static long stage(Tx tx, Caller caller, Pinned version, String candidate, @Nullable String tree) {
        return tx.number(
                "insert into eval_runs (project_id, version_id, name, tree, member_name, by_checker, state, created_at)"
                        + " values (?, ?, ?, ?, ?, ?, 'open', ?) returning id as n",
                caller.projectId(),
                version.id(),
                candidate,
                tree,
                caller.identity().memberName(),
                caller.has(Scope.CHECKS_REPORT),
                tx.now());
    }

    /** Makes it the next trial of that Group, or the first of a new one. */
    public static Run publish(Tx tx, long project, long id, @Nullable String group, @Nullable String receipt) {
        List<Run> earlier = group == null ? List.of() : trials(tx, project, group);
        if (earlier.size() >= MOST_TRIALS) {
            throw Problem.tooLarge("A Group has at most " + MOST_TRIALS + " trials.", "Start a new Group.");
        }
        tx.update(
                "update eval_runs set public_id = ?, group_id = ?, trial = ?, receipt = ? where id = ?",
                Ids.next("run"),
                group == null ? Ids.next("grp") : group,
                earlier.size() + 1,
                receipt,
                id);
        Run run = get(tx, id);
        for (Run other : earlier) {
            if (!other.group().equals(group)) {
                throw Problem.notFound(
                        "Group", String.valueOf(group), "That is a Run, of the Group `" + other.group() + "`.");
            }
            if (other.versionId() != run.versionId()
                    || !Objects.equals(other.managed(), run.managed())
                    || !Objects.equals(other.tree(), run.tree())) {
                throw Problem.conflict(
                        "group_mismatch",
                        "The Group's trials are of another Version, git tree or harness.",
                        "A Group repeats one candidate. Leave out `group` to start a new one.");
            }
        }
        return run;
    }

    public static void move(Tx tx, Run run, Run.State state, @Nullable String error) {
        tx.update("update eval_runs set state = ?, error = ? where id = ?", state, error, run.id());
        tx.signal(run.topic());
    }

    public static void discard(Store store, long id) {
        Bulk.discard(store, "eval_runs", "eval_outputs", "run_id", id);
    }

    private static Run read(Row row) throws SQLException {
        return new Run(
                row.number("id"),
                row.text("public_id"),
                row.number("project_id"),
                row.number("version_id"),
                row.text("group_id"),
                row.integer("trial"),
                row.text("name"),
                row.textOrNull("tree"),
                row.text("member_name"),
                row.flag("by_checker"),
                row.word("state", Run.State.class),
                row.textOrNull("error"),
                row.textOrNull("managed"),
                row.integer("outputs"),
                row.integer("largest"),
                new Tally(row.textOrNull("tally") == null ? List.of() : row.jsonList("tally", Integer.class)),
                row.textOrNull("usage") == null ? Usage.NONE : row.json("usage", Usage.class),
                row.time("created_at"));
    }
}
