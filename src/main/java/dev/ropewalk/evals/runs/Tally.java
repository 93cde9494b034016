package dev.ropewalk.evals.runs;

import dev.ropewalk.evals.rubrics.Result;
import java.util.Arrays;
import java.util.List;

/** How many Cases have each result: in each of the {@linkplain Sheet#scopes scopes}, open and held out. */
public record Tally(List<Integer> counts) {
    private static final List<Result> RESULTS = List.of(Result.values());

    public int count(int scope, boolean heldOut, Result result) {
        return counts.isEmpty() ? 0 : counts.get(index(scope, heldOut, result));
    }

    public int total(Result result) {
        return count(0, false, result) + count(0, true, result);
    }

    /** With the sheet's Cases counted in ({@code sign} 1) or out (-1). */
    Tally with(Sheet sheet, List<int[]> scopes, int sign) {
        int[] sums = new int[scopes.size() * 2 * RESULTS.size()];
        Arrays.setAll(sums, i -> counts.isEmpty() ? 0 : counts.get(i));
        for (int scope = 0; scope < scopes.size(); scope++) {
            for (int n = sheet.first(); n < sheet.end(); n++) {
                Result result = sheet.result(n, scopes.get(scope));
                if (result != null) {
                    sums[index(scope, sheet.isHeldOut(n), result)] += sign;
                }
            }
        }
        return new Tally(Arrays.stream(sums).boxed().toList());
    }

    private static int index(int scope, boolean heldOut, Result result) {
        return (2 * scope + (heldOut ? 1 : 0)) * RESULTS.size() + RESULTS.indexOf(result);
    }
}
