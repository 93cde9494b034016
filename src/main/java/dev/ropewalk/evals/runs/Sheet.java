package dev.ropewalk.evals.runs;

import dev.ropewalk.evals.benchmarks.Criteria;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results of some consecutive Cases in one Run. Each Case has a byte that says whether it is held out, and then
 * one for each Rubric: 0 where it does not apply, or else its {@link Result}.
 */
public final class Sheet {
    public static final int CASES = 512;
    private static final List<Result> RESULTS = List.of(Result.values());

    private final int part;
    private final int width;
    private final byte[] marks;

    private Sheet(int part, int rubrics, byte[] marks) {
        this.part = part;
        this.width = rubrics + 1;
        this.marks = marks;
    }

    public static Sheet blank(Pinned version, int part) {
        int rubrics = version.criteria().judged().size();
        return new Sheet(part, rubrics, new byte[Math.min(CASES, version.cases() - part * CASES) * (rubrics + 1)]);
    }

    /** The Run's sheets from one part to another. Those that judging has not reached are absent. */
    public static List<Sheet> read(Tx tx, Pinned version, long run, int from, int to) {
        int rubrics = version.criteria().judged().size();
        return tx.list(
                "select part, marks from eval_sheets where run_id = ? and part between ? and ? order by part",
                row -> new Sheet(row.integer("part"), rubrics, row.bytes("marks")),
                run,
                from,
                to);
    }

    /** What results are counted over: all Rubrics, and then those of each judged Policy. */
    public static List<int[]> scopes(Criteria criteria) {
        return Stream.concat(
                        Stream.of(criteria.places(_ -> true)),
                        criteria.judgedPolicies().stream()
                                .map(policy -> criteria.places(
                                        rubric -> rubric.policy().equals(policy))))
                .map(places -> places.stream().mapToInt(Integer::intValue).toArray())
                .toList();
    }

    public int part() {
        return part;
    }

    public int first() {
        return part * CASES;
    }

    public int end() {
        return first() + marks.length / width;
    }

    public boolean isHeldOut(int n) {
        return marks[(n - first()) * width] == 1;
    }

    public void holdOut(int n) {
        marks[(n - first()) * width] = 1;
    }

    public void set(int n, int rubric, Result result) {
        marks[(n - first()) * width + 1 + rubric] = (byte) (RESULTS.indexOf(result) + 1);
    }

    /** The Case's result under those Rubrics; none if none of them applies. */
    public @Nullable Result result(int n, int[] rubrics) {
        int worst = 0;
        for (int rubric : rubrics) {
            worst = Math.max(worst, marks[(n - first()) * width + 1 + rubric]);
        }
        return worst == 0 ? null : RESULTS.get(worst - 1);
    }

    /** How many of those Rubrics gave the Case that result, or any. */
    int count(int n, int[] rubrics, @Nullable Result result) {
        int wanted = result == null ? 0 : RESULTS.indexOf(result) + 1;
        int count = 0;
        for (int rubric : rubrics) {
            int mark = marks[(n - first()) * width + 1 + rubric];
            count += mark != 0 && (wanted == 0 || mark == wanted) ? 1 : 0;
        }
        return count;
    }

    void save(Tx tx, long run) {
        tx.update(
                "insert into eval_sheets (run_id, part, marks) values (?, ?, ?) on conflict (run_id, part) do update set marks = excluded.marks",
                run,
                part,
                marks);
    }
}
