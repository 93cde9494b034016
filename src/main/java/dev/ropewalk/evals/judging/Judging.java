package dev.ropewalk.evals.judging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.Jobs;
import dev.ropewalk.evals.benchmarks.Criteria;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.rubrics.Judgment;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.evals.rubrics.Rule;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.evals.runs.Scores;
import dev.ropewalk.evals.runs.Sheet;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The job of a Run: have the harness answer if there is one, apply the rules a sheet at a time, then ask the model. */
public final class Judging implements Jobs.Worker {
    private record Answered(
            int n,
            boolean heldOut,
            List<String> tags,
            @Nullable String expected,
            @Nullable String output) {}

    private final Store store;
    private final Scores scores;
    private final Jobs jobs;
    private final Consumer<Run> produce;
    /** Half the cores stay free for calls, and few sheets' outputs are in memory at once. */
    private final Semaphore cores =
            new Semaphore(Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4), true);

    /** {@code produce} stores a managed Run's outputs. */
    public Judging(Store store, Scores scores, Jobs jobs, Consumer<Run> produce) {
        this.store = store;
        this.scores = scores;
        this.jobs = jobs;
        this.produce = produce;
    }

    static List<Integer> forModel(Pinned version) {
        return version.criteria().places(rubric -> rubric.type() == Criteria.Type.MODEL);
    }

    @Override
    public void work(long project, long id) {
        Run found = store.read(tx -> Runs.get(tx, id));
        if (found.state() == Run.State.RUNNING) {
            produce.accept(found);
        }
        Run run = store.read(tx -> Runs.get(tx, id));
        if (run.state() != Run.State.JUDGING) {
            return;
        }
        Pinned version = store.read(tx -> Versions.get(tx, run.versionId()));
        List<Rule> rules = version.criteria().judged().stream()
                .map(each -> new Rule(each.rubric()))
                .toList();
        for (int part = store.read(tx -> Scores.sheets(tx, id)); part * Sheet.CASES < version.cases(); part++) {
            Sheet sheet = Sheet.blank(version, part);
            List<Scores.Mark> marks = applyRules(version, run, rules, sheet);
            var _ = store.write(project, tx -> scores.add(tx, version, id, sheet, marks));
        }
        if (!forModel(version).isEmpty()) {
            askModel(version, run, rules);
        }
        var _ = store.write(project, tx -> scores.settle(tx, version, id));
    }

    @Override
    public void fail(Tx tx, long id, String why) {
        Runs.move(tx, Runs.get(tx, id), Run.State.FAILED, Values.note(why));
    }

    private List<Scores.Mark> applyRules(Pinned version, Run run, List<Rule> rules, Sheet sheet) {
        if (Thread.currentThread().isInterrupted()) {
            throw Problem.unavailable("The hub is stopping.");
        }
        List<Criteria.Judged> judged = version.criteria().judged();
        List<Scores.Mark> marks = new ArrayList<>();
        int step = Pinned.atOnce(version.largest() + run.largest(), Sheet.CASES);
        cores.acquireUninterruptibly();
        try {
            for (int from = sheet.first(); from < sheet.end(); from += step) {
                for (Answered each : answered(run, from, Math.min(from + step, sheet.end()))) {
                    if (each.heldOut()) {
                        sheet.holdOut(each.n());
                    }
                    for (int place = 0; place < rules.size(); place++) {
                        if (judged.get(place).appliesTo(each.tags())) {
                            Judgment judgment = each.output() == null
                                    ? Judgment.of(Result.MISSING, null)
                                    : rules.get(place).judge(each.output(), () -> Values.parseOrNull(each.expected()));
                            marks.add(new Scores.Mark(each.n(), place, judgment));
                        }
                    }
                }
            }
        } finally {
            cores.release();
        }
        return marks;
    }

    private List<Answered> answered(Run run, int from, int to) {
        return store.read(tx -> tx.list(
                "select c.n, c.held_out, c.tags, c.expected, p.n as answered, p.output from eval_cases c"
                        + " left join eval_outputs p on p.run_id = ? and p.n = c.n and p.n >= ? and p.n < ?"
                        + " where c.version_id = ? and c.n >= ? and c.n < ? order by c.n",
                row -> new Answered(
                        row.integer("n"),
                        row.flag("held_out"),
                        row.jsonList("tags", String.class),
                        row.textOrNull("expected"),
                        row.numberOrNull("answered") == null ? null : new String(row.bytes("output"), UTF_8)),
                run.id(),
                from,
                to,
                run.versionId(),
                from,
                to));
    }

    private void askModel(Pinned version, Run run, List<Rule> rules) {
        JudgeSettings.Judge settings = store.read(tx -> JudgeSettings.require(tx, run.project()));
        List<Criteria.Judged> judged = version.criteria().judged();
        try (var judge = new ModelJudge(settings)) {
            while (true) {
                List<Scores.Mark> pending =
                        store.read(tx -> Scores.having(tx, run.id(), Result.PENDING, forModel(version), 0));
                if (pending.isEmpty()) {
                    return;
                }
                jobs.inParallel(pending, requireNonNullElse(settings.concurrency(), 4), mark -> {
                    Question question = store.read(
                            tx -> Question.of(tx, run, mark.n(), judged.get(mark.rubric()), rules.get(mark.rubric())));
                    var answered = new Scores.Mark(mark.n(), mark.rubric(), judge.ask(question));
                    var _ = store.write(
                            run.project(), tx -> scores.change(tx, version, run.id(), answered, Result.PENDING));
                });
            }
        }
    }
}
