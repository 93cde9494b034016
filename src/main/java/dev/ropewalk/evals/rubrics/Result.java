package dev.ropewalk.evals.rubrics;

/** Of an observation or a Case. A Case's result is the last in this order that any of its observations has. */
public enum Result {
    PASS,
    FAIL,
    ERROR,
    PENDING,
    MISSING;

    public boolean isJudgment() {
        return this == PASS || this == FAIL;
    }
}
