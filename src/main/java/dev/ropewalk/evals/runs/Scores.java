package dev.ropewalk.evals.runs;

import dev.ropewalk.core.Json;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.rubrics.Judgment;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The only writer of judgments. It keeps a Run's observations, sheets and tally in step, in the caller's transaction. */
public final class Scores {
    public static final int AT_A_TIME = 200;

    /** The judgment of the Case at place {@code n} by the Rubric at place {@code rubric}. */
    public record Mark(int n, int rubric, Judgment judgment) {}

    private final BiConsumer<Tx, Run> completed;

    public Scores(BiConsumer<Tx, Run> completed) {
        this.completed = completed;
    }

    /** How many sheets have been stored. They are stored in order. */
    public static int sheets(Tx tx, long run) {
        return (int) tx.number("select max(part) + 1 as n from eval_sheets where run_id = ?", run);
    }

    /** Stores a new sheet's observations, unless another node has. */
    public boolean add(Tx tx, Pinned version, long runId, Sheet sheet, List<Mark> marks) {
        if (sheets(tx, runId) > sheet.part()) {
            return false;
        }
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Mark mark : marks) {
            sheet.set(mark.n(), mark.rubric(), mark.judgment().result());
            rows.add(new @Nullable Object[] {
                runId,
                mark.n(),
                mark.rubric(),
                sheet.isHeldOut(mark.n()),
                mark.judgment().result(),
                mark.judgment().reason()
            });
        }
        tx.updateEach(
                "insert into eval_observations (run_id, n, rubric, held_out, result, reason) values (?, ?, ?, ?, ?, ?)",
                rows);
        sheet.save(tx, runId);
        Tally tally = Runs.get(tx, runId).tally().with(sheet, Sheet.scopes(version.criteria()), 1);
        tx.update("update eval_runs set tally = ? where id = ?", Json.text(tally.counts()), runId);
        return true;
    }

    /** Changes an observation, if it still has the result {@code from}. */
    public boolean change(Tx tx, Pinned version, long runId, Mark mark, Result from) {
        Judgment judgment = mark.judgment();
        int changed = tx.update(
                "update eval_observations set result = ?, reason = ?, model = ?, cost = ? where run_id = ? and n = ? and rubric = ? and result = ?",
                judgment.result(),
                judgment.reason(),
                judgment.model(),
                judgment.cost(),
                runId,
                mark.n(),
                mark.rubric(),
                from);
        if (changed == 0) {
            return false;
        }
        Run run = Runs.get(tx, runId);
        List<int[]> scopes = Sheet.scopes(version.criteria());
        int part = mark.n() / Sheet.CASES;
        Sheet sheet = Sheet.read(tx, version, runId, part, part).getFirst();
        Tally without = run.tally().with(sheet, scopes, -1);
        sheet.set(mark.n(), mark.rubric(), judgment.result());
        sheet.save(tx, runId);
        tx.update(
                "update eval_runs set tally = ?, usage = ? where id = ?",
                Json.text(without.with(sheet, scopes, 1).counts()),
                Json.text(run.usage().plus(new Usage(null, null, null, judgment.cost()))),
                runId);
        return true;
    }

    /** Some of those Rubrics' observations that have that result, in order, from the Case at place {@code from} on. */
    public static List<Mark> having(Tx tx, long run, Result result, List<Integer> rubrics, int from) {
        Where where = new Where("run_id = ? and result = ? and n >= ?", run, result, from).andAmong("rubric", rubrics);
        return rubrics.isEmpty()
                ? List.of()
                : tx.list(
                        "select n, rubric from eval_observations where " + where.sql() + " order by n, rubric limit "
                                + AT_A_TIME,
                        row -> new Mark(row.integer("n"), row.integer("rubric"), Judgment.of(Result.PENDING, null)),
                        where.parameters());
    }

    /** Completes the Run if nothing is left to judge, and tells those who listen. */
    public Run settle(Tx tx, Pinned version, long runId) {
        Run run = Runs.get(tx, runId);
        boolean judged = run.tally().total(Result.PENDING) == 0 && sheets(tx, runId) * Sheet.CASES >= version.cases();
        if (judged && (run.state() == Run.State.JUDGING || run.state() == Run.State.COMPLETE)) {
            boolean first = tx.update(
                            "update eval_runs set completed_at = ? where id = ? and completed_at is null",
                            tx.now(),
                            runId)
                    > 0;
            if (first && !run.isPartial(version)) {
                tx.update("update eval_versions set runs_scored = runs_scored + 1 where id = ?", version.id());
            }
            Runs.move(tx, run, Run.State.COMPLETE, null);
            run = Runs.get(tx, runId);
            completed.accept(tx, run);
        }
        return run;
    }
}
