package dev.ropewalk.evals.runs;

import dev.ropewalk.evals.benchmarks.Pinned;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One trial of a candidate.
 *
 * @param byChecker whether a credential with {@code checks:report} submitted it
 * @param managed what a Run in the sandbox was admitted with, as JSON
 * @param largest the bytes of its largest output
 */
public record Run(
        long id,
        String name,
        long project,
        long versionId,
        String group,
        int trial,
        String candidate,
        @Nullable String tree,
        String submittedBy,
        boolean byChecker,
        State state,
        @Nullable String error,
        @Nullable String managed,
        int outputs,
        int largest,
        Tally tally,
        Usage usage,
        Instant createdAt) {
    /** Where a Run is. */
    public enum State {
        OPEN,
        RUNNING,
        JUDGING,
        COMPLETE,
        FAILED
    }

    public boolean isPartial(Pinned version) {
        return outputs < version.cases();
    }

    /** A total over some chosen Cases, or one that grows a Case at a time, would give single judgments away. */
    public boolean countsHeldOut(Pinned version) {
        return state == State.COMPLETE && !isPartial(version);
    }

    /** What is signalled when its state changes. */
    public String topic() {
        return "run " + id;
    }
}
