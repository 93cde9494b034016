package dev.ropewalk.evals.compare;

import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.evals.runs.Sheet;
import java.util.BitSet;
import java.util.List;

/** For each Case, what some Runs made of it under one set of Rubrics. */
final class Side {
    final int[] passes;
    final int[] judged;
    /** Cases with an output and an applicable Rubric in some Run. */
    final BitSet answered = new BitSet();

    final BitSet applicable = new BitSet();
    final BitSet heldOut = new BitSet();

    Side(int cases, List<Sheet> sheets, int[] rubrics) {
        passes = new int[cases];
        judged = new int[cases];
        for (Sheet sheet : sheets) {
            for (int n = sheet.first(); n < sheet.end(); n++) {
                Result result = sheet.result(n, rubrics);
                if (sheet.isHeldOut(n)) {
                    heldOut.set(n);
                }
                if (result != null) {
                    applicable.set(n);
                }
                if (result != null && result != Result.MISSING) {
                    answered.set(n);
                    passes[n] += result == Result.PASS ? 1 : 0;
                    judged[n] += result.isJudgment() ? 1 : 0;
                }
            }
        }
    }
}
