package dev.ropewalk.evals.runs;

import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.store.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which of a Run's observations a page is taken from. It is found in the sheets, at a byte for each observation, so
 * that neither a large offset nor a rare match has the database pass over rows.
 *
 * @param from the place of the first Case, and {@code to} the one after the last
 */
record Selection(
        int from, int to, List<Integer> rubrics, @Nullable Result result, boolean revealsHeldOut) {
    private static final int SHEETS_AT_ONCE = 128;

    /** The places of a page's Cases, and how many of the first one's observations come before the page. */
    record Located(List<Integer> cases, int skipped) {}

    static Selection of(Tx tx, Pinned version, Observations.Asked asked, boolean revealsHeldOut) {
        List<Integer> rubrics = version.criteria()
                .places(rubric -> asked.policy() == null || rubric.policy().equals(asked.policy()));
        if (rubrics.isEmpty() && asked.policy() != null) {
            throw Problem.notFound(
                    "judged Policy",
                    asked.policy(),
                    "It has: " + String.join(", ", version.criteria().judgedPolicies()) + ".");
        }
        var selection = new Selection(0, version.cases(), rubrics, asked.result(), revealsHeldOut);
        if (asked.caseId() != null) {
            selection = selection.narrowed(Versions.place(tx, version, asked.caseId()), _ -> true);
        }
        String pair = asked.caseRubricPair();
        if (pair == null) {
            return selection;
        }
        int colon = pair.lastIndexOf(':');
        if (colon < 0) {
            throw Problem.invalidField("case_rubric_pair", "has no colon", "Write CASE:RUBRIC.");
        }
        int rubric = version.criteria().place(pair.substring(colon + 1));
        return selection.narrowed(Versions.place(tx, version, pair.substring(0, colon)), place -> place == rubric);
    }

    private Selection narrowed(int n, Predicate<Integer> kept) {
        return new Selection(
                Math.max(from, n),
                Math.min(to, n + 1),
                rubrics.stream().filter(kept).toList(),
                result,
                revealsHeldOut);
    }

    Located locate(Tx tx, Pinned version, long run, int offset, int count) {
        int[] places = rubrics.stream().mapToInt(Integer::intValue).toArray();
        List<Integer> cases = new ArrayList<>();
        int passed = 0;
        int skipped = 0;
        // Most pages are within the first sheet.
        for (int part = from / Sheet.CASES, parts = 1; part * Sheet.CASES < to; part += parts, parts = SHEETS_AT_ONCE) {
            for (Sheet sheet : Sheet.read(tx, version, run, part, Math.min(part + parts - 1, (to - 1) / Sheet.CASES))) {
                for (int n = Math.max(from, sheet.first()), end = Math.min(to, sheet.end()); n < end; n++) {
                    int here = sheet.isHeldOut(n) && !revealsHeldOut ? 0 : sheet.count(n, places, result);
                    passed += here;
                    if (here > 0 && passed > offset) {
                        skipped += Math.max(0, offset - (passed - here));
                        cases.add(n);
                        if (passed >= offset + count) {
                            return new Located(cases, skipped);
                        }
                    }
                }
            }
        }
        return new Located(cases, skipped);
    }
}
