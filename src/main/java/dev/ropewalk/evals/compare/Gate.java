package dev.ropewalk.evals.compare;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a git tree must reach on a Benchmark Version. All its whole, complete Runs count together, so that nobody picks
 * the luckiest.
 *
 * @param trustedOnly whether only Runs from a {@code checks:report} credential count
 */
public record Gate(
        String benchmark,
        String version,
        @Nullable String baseline,
        boolean mustBeBetter,
        @Nullable Double margin,
        @Nullable Double minPassRate,
        boolean trustedOnly) {
    /**
     * How a tree stands.
     *
     * @param met absent while it cannot be said
     * @param latest the latest Run that counted
     */
    public record Finding(
            @Nullable Boolean met,
            String summary,
            boolean selfReported,
            @Nullable Run latest) {}

    /** Refuses a Version that does not exist, and a baseline that is of another or that leaves Cases out. */
    public List<Run> baselineRuns(Tx tx, long project) {
        Pinned pinned = Versions.named(tx, project, benchmark, version);
        List<Run> runs = baseline == null ? List.of() : Runs.within(pinned, Runs.trials(tx, project, baseline));
        if (runs.stream().anyMatch(run -> run.state() == Run.State.COMPLETE && run.isPartial(pinned))) {
            throw Problem.invalid(
                    "The baseline leaves Cases out, on which anything would pass.",
                    "Name a Run that answered every Case.");
        }
        return runs;
    }

    public Finding judge(Tx tx, long project, String tree) {
        Pinned pinned = Versions.named(tx, project, benchmark, version);
        List<Run> before = baselineRuns(tx, project);
        List<Run> runs = Runs.completeAt(tx, pinned, tree).stream()
                .filter(run -> !run.isPartial(pinned) && !before.contains(run) && (run.byChecker() || !trustedOnly))
                .toList();
        if (runs.isEmpty()) {
            return new Finding(
                    null,
                    "No complete Run " + (trustedOnly ? "from a checks:report credential " : "")
                            + "is of this head's files. In its checkout, run" + " `ropewalk eval check --benchmark "
                            + benchmark + " --version " + version + " --exec CMD`.",
                    false,
                    null);
        }
        boolean selfReported = !runs.stream().allMatch(Run::byChecker);

        Matchup matchup = before.isEmpty() ? null : new Matchup(tx, pinned, before, runs);
        Comparison comparison = matchup == null ? null : matchup.overall();
        if (matchup != null && matchup.notInBaseline() > 0) {
            return new Finding(
                    null,
                    "Some Cases have no judgment in the baseline. Ask for them with `ropewalk eval complete --retry`.",
                    selfReported,
                    runs.getLast());
        }
        if (count(runs, Result.ERROR) > 0
                || (comparison != null && comparison.verdict() == Comparison.Verdict.INCOMPLETE)) {
            return new Finding(
                    null,
                    "Some Cases have no judgment. Ask for them with `ropewalk eval complete --retry`.",
                    selfReported,
                    runs.getLast());
        }
        double rate =
                (double) count(runs, Result.PASS) / Math.max(1, count(runs, Result.PASS) + count(runs, Result.FAIL));
        boolean met = (minPassRate == null || rate >= minPassRate) && (comparison == null || isGoodEnough(comparison));
        return new Finding(
                met,
                summary(runs.size(), rate, comparison) + " Counted: "
                        + Texts.cut(
                                runs.stream()
                                        .map(run -> run.candidate() + " (" + run.name() + ")")
                                        .collect(joining(", ")),
                                600),
                selfReported,
                runs.getLast());
    }

    private boolean isGoodEnough(Comparison comparison) {
        return mustBeBetter
                ? comparison.verdict() == Comparison.Verdict.BETTER
                : comparison.notWorse(requireNonNullElse(margin, Comparison.DEFAULT_MARGIN));
    }

    private String summary(int runs, double rate, @Nullable Comparison comparison) {
        return String.format(Locale.ROOT, "%.1f%% pass in %d %s", 100 * rate, runs, runs == 1 ? "Run" : "Runs")
                + (minPassRate == null ? "" : String.format(Locale.ROOT, ", of %.1f%% required", 100 * minPassRate))
                + (comparison == null
                        ? "."
                        : String.format(
                                Locale.ROOT,
                                "; %s than the baseline: %+.1f points (%+.1f to %+.1f), %d fixed and %d broken.",
                                comparison.verdict() == Comparison.Verdict.INCONCLUSIVE
                                        ? "not clearly better or worse"
                                        : comparison.verdict().name().toLowerCase(Locale.ROOT),
                                100 * comparison.difference(),
                                100 * comparison.interval().getFirst(),
                                100 * comparison.interval().getLast(),
                                comparison.fixed(),
                                comparison.broken()));
    }

    private static long count(List<Run> runs, Result result) {
        return runs.stream().mapToLong(run -> run.tally().total(result)).sum();
    }
}
