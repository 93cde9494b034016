package dev.ropewalk.evals.runs;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Bulk;
import dev.ropewalk.evals.JsonLines;
import dev.ropewalk.evals.Uploads;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.store.Store;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes outputs that were made outside the hub. */
public final class Submitting {
    /** One trial's outputs. */
    public record Submission(
            String benchmark,
            @Arg(orNumber = true) String version,
            @Arg("The candidate's name.") String name,

            @Arg(
                    value = Uploads.DOC
                            + " KIND is `results`; each line is `{case, output, latency_ms?, tokens?, cost?}`.",
                    items = Uploads.MOST_PIECES)
            List<String> uploads,

            @Arg("The manifest's, to be sure that it is of this Version.") @Nullable
            String contentHash,

            @Arg("The Group of which this is one more trial.") @Nullable
            String group,

            @Arg(value = "The id of the candidate's git tree.", pattern = Runs.TREE) @Nullable
            String tree,

            @Arg(Runs.RECEIPT_DOC) @Nullable String receipt,
            @Nullable Boolean allowPartial) {}

    private final Store store;
    private final Uploads uploads;

    public Submitting(Store store, Uploads uploads) {
        this.store = store;
        this.uploads = uploads;
    }

    @Op(
            name = "results.submit",
            kind = COMMAND,
            scope = Scope.EXTERNAL_AGENTS_WRITE,
            doc = "Stores a candidate's outputs as an open Run, whole or not at all. `run.complete` has them judged.")
    public Runs.Made submit(Steps steps, Submission asked) {
        Optional<Run> earlier = steps.read((tx, caller) -> Runs.withReceipt(tx, caller.projectId(), asked.receipt()));
        if (earlier.isPresent()) {
            return Runs.Made.of(earlier.get());
        }
        Pinned version =
                steps.read((tx, caller) -> Versions.named(tx, caller.projectId(), asked.benchmark(), asked.version()));
        if (asked.contentHash() != null && !asked.contentHash().equals(version.inputHash())) {
            throw Problem.conflict(
                    "manifest_mismatch",
                    "The manifest's Cases are not this Version's.",
                    "Run `ropewalk eval prepare` against this hub.");
        }
        InputStream lines = uploads.open(steps, asked.uploads());
        Map<String, Integer> places = steps.read((tx, _) -> Versions.places(tx, version));
        long staged = steps.write((tx, caller) -> Runs.stage(tx, caller, version, asked.name(), asked.tree()));
        try {
            var bulk = new Bulk(steps, Outputs.INSERT);
            var outputs = new Outputs(staged, places, bulk::add);
            JsonLines.read(lines, "the results", outputs::add);
            if (outputs.count() == 0) {
                throw Problem.invalid("There are no outputs.", "Fill in `output` for each Case.");
            }
            requireWhole(outputs.count(), version, asked.allowPartial());
            return steps.commit((tx, caller) -> Runs.Made.of(Runs.withReceipt(tx, caller.projectId(), asked.receipt())
                    .orElseGet(() -> {
                        var _ = bulk.flush(tx);
                        Run run = Runs.publish(tx, caller.projectId(), staged, asked.group(), asked.receipt());
                        outputs.sum(tx);
                        return run;
                    })));
        } finally {
            if (store.read(tx -> tx.exists("select 1 from eval_runs where id = ? and public_id is null", staged))) {
                Runs.discard(store, staged);
            }
        }
    }

    public static void requireWhole(int outputs, Pinned version, @Nullable Boolean allowPartial) {
        if (outputs < version.cases() && !requireNonNullElse(allowPartial, false)) {
            throw Problem.conflict(
                    "partial_results",
                    (version.cases() - outputs) + " of " + version.cases() + " Cases have no output.",
                    "Submit them all, or pass `allow_partial: true`.");
        }
    }
}
