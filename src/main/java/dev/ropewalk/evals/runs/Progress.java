package dev.ropewalk.evals.runs;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Pin;
import dev.ropewalk.evals.Window;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.store.Signals;
import dev.ropewalk.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads where Runs stand. */
public final class Progress {
    /** One Run of a Version. */
    public record Named(@JsonUnwrapped Pin pin, String run) {}

    /** A Run to wait for. */
    public record Awaited(
            String run,

            @Arg(value = "How long to wait; 40 unless given.", max = Limits.WAIT_SECONDS) @Nullable
            Integer seconds) {}

    /** A Run or a Group. */
    public record Sought(String run) {}

    /** A page of a Version's Groups. */
    public record GroupsOf(
            @JsonUnwrapped Pin pin, @JsonUnwrapped Paging paging) {}

    /** A Run in a list. */
    public record Trial(
            String run,
            int trial,
            Run.State state,
            int passed,
            int judged,
            @Nullable Double passRate,
            Instant createdAt) {}

    /** The trials of one candidate. */
    public record Group(
            String group,
            String name,
            @Nullable String tree,
            String source,
            String submittedBy,
            Instant createdAt,
            List<Trial> runs) {}

    /** Newest first. */
    public record Groups(List<Group> groups, @Nullable String nextCursor) {}

    private final Signals signals;

    public Progress(Signals signals) {
        this.signals = signals;
    }

    @Op(
            name = "run_get",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            tool = "run_get",
            doc = "A Run's state, counts and pass rate, overall and by Policy.",
            hint = "A run's state and pass rate.")
    public Standing get(Tx tx, Caller caller, Named named) {
        Pinned version = named.pin().resolve(tx, caller);
        return Standing.of(Runs.named(tx, caller.projectId(), version, named.run()), version, true);
    }

    @Op(
            name = "run.wait",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            doc = "As `run_get`, once the Run is complete or has failed, or the time is up.")
    public Standing await(Steps steps, Awaited awaited) {
        long deadline = System.nanoTime()
                + TimeUnit.SECONDS.toNanos(requireNonNullElse(awaited.seconds(), Limits.WAIT_SECONDS));
        Run first = steps.read((tx, caller) -> Runs.named(tx, caller.projectId(), awaited.run()));
        try (Signals.Watch watch = signals.watch(List.of(first.topic()))) {
            for (boolean inTime = true; ; inTime = !watch.await(deadline).isEmpty()) {
                Standing now = steps.read(
                        (tx, _) -> Standing.of(Runs.get(tx, first.id()), Versions.get(tx, first.versionId()), true));
                if (!inTime || now.state() == Run.State.COMPLETE || now.state() == Run.State.FAILED) {
                    return now;
                }
            }
        }
    }

    @Op(
            name = "run.locate",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            doc = "The scope that the reads of a Run or Group take.")
    public Pin locate(Tx tx, Caller caller, Sought sought) {
        Pinned version = Versions.get(
                tx, Runs.trials(tx, caller.projectId(), sought.run()).getFirst().versionId());
        return Pin.of(tx, caller, version);
    }

    @Op(
            name = "run_groups",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            tool = "run_groups",
            doc = "A Version's Groups, newest first, each with its trials.",
            hint = "A version's groups of trial runs.")
    public Groups groups(Tx tx, Caller caller, GroupsOf asked) {
        Pinned version = asked.pin().resolve(tx, caller);
        Paging paging = asked.paging();
        List<Run> firsts = Runs.firstTrials(
                tx, version, Page.position(paging.cursor(), Long.MAX_VALUE), Page.fetch(paging.limit()));
        List<Group> shown = new Window(paging.limit(), null)
                .fit(firsts.stream().map(first -> group(tx, version, first)).toList());
        return new Groups(
                shown,
                shown.size() < firsts.size()
                        ? String.valueOf(firsts.get(shown.size() - 1).id())
                        : null);
    }

    private static Group group(Tx tx, Pinned version, Run first) {
        List<Standing> trials = Runs.trials(tx, first.project(), first.group()).stream()
                .map(run -> Standing.of(run, version, false))
                .toList();
        return new Group(
                first.group(),
                first.candidate(),
                first.tree(),
                trials.getFirst().source(),
                first.submittedBy(),
                first.createdAt(),
                trials.stream()
                        .map(each -> new Trial(
                                each.run(),
                                each.trial(),
                                each.state(),
                                each.score().passed(),
                                each.score().judged(),
                                each.score().passRate(),
                                each.createdAt()))
                        .toList());
    }
}
