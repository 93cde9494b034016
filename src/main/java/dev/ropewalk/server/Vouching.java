package dev.ropewalk.server;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.code.Code;
import dev.ropewalk.code.handlers.Handlers;
import dev.ropewalk.code.read.Delivered;
import dev.ropewalk.code.repo.Refs;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.compare.Gate;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.RepoPaths;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.review.AcceptanceCheck;
import dev.ropewalk.work.review.CheckResult;
import dev.ropewalk.work.review.Deliveries;
import dev.ropewalk.work.review.Delivery;
import dev.ropewalk.work.review.Merges;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives the ledger the facts that only the other parts have, and a diff those of the ledger. */
record Vouching(Store store, Addresses addresses, Code code)
        implements AcceptanceCheck, Merges.History, Delivered.Source {
    private static final int SHOWN = 3_000;

    @Override
    public CheckResult judge(long project, Question question) {
        PlainSteps steps = PlainSteps.ofHub(store, project);
        try {
            code.mirrors().requireCommit(steps, Revisions.ONLY_COMMIT + question.head());
            return question.check().type() == Check.Type.EVAL ? evaluate(steps, question) : execute(steps, question);
        } catch (Problem obstacle) {
            // Not the author's failure: an unpushed head, or a check that names nothing, can still be put right.
            return CheckResult.pending(question.check(), obstacle.getMessage() + " " + obstacle.next());
        }
    }

    private CheckResult evaluate(PlainSteps steps, Question question) {
        Check check = question.check();
        String tree = code.revisions()
                .read(
                        steps,
                        Revisions.ONLY_COMMIT + question.head(),
                        head -> head.commit().getTree().name());
        Gate gate = gate(check, question.trustedOnly());
        Gate.Finding finding = steps.read((tx, hub) -> gate.judge(tx, hub.projectId(), tree));
        if (finding.met() == null || finding.latest() == null) {
            return CheckResult.pending(check, finding.summary());
        }
        String page = check.baseline() == null
                ? "/runs/" + finding.latest().name()
                : "/comparison?run=" + check.baseline() + "&target="
                        + finding.latest().group();
        return new CheckResult(
                check.label(),
                finding.met() ? CheckResult.Outcome.PASSED : CheckResult.Outcome.FAILED,
                finding.summary(),
                addresses.page(steps.caller().projectKey(), page),
                finding.selfReported() ? true : null);
    }

    private CheckResult execute(PlainSteps steps, Question question) {
        Handlers.Executed ran =
                code.handlers().check(steps, question.check().label(), Revisions.ONLY_COMMIT + question.head());
        boolean passed = ran.exitCode() == 0 && ran.stopped() == null;
        String ending = ran.stopped() == null
                ? "Exit code " + ran.exitCode()
                : "Stopped at its limit of " + ran.stopped().name().toLowerCase(Locale.ROOT);
        return new CheckResult(
                question.check().label(),
                passed ? CheckResult.Outcome.PASSED : CheckResult.Outcome.FAILED,
                passed
                        ? null
                        : (ending + "; log " + ran.logId() + ". "
                                        + Texts.cut(ran.stdout().replace('\0', ' '), SHOWN))
                                .strip(),
                addresses.page(steps.caller().projectKey(), "/code/logs/" + ran.logId()),
                null);
    }

    @Override
    public void requirePossible(Tx tx, long project, Check check) {
        if (check.type() == Check.Type.EVAL) {
            var _ = gate(check, false).baselineRuns(tx, project);
        }
    }

    private static Gate gate(Check check, boolean trustedOnly) {
        return new Gate(
                requireNonNull(check.benchmark()),
                requireNonNull(check.version()),
                check.baseline(),
                check.require() == Check.Require.BETTER,
                check.margin(),
                check.minPassRate(),
                trustedOnly);
    }

    @Override
    public List<Merges.Main> mains(Tx tx) {
        return Refs.mains(tx).stream()
                .map(main -> new Merges.Main(main.project(), main.commit(), main.generation()))
                .toList();
    }

    @Override
    public Map<String, String> mergeBases(long project, Set<String> heads) {
        return code.revisions().mergeBases(PlainSteps.ofHub(store, project), heads);
    }

    @Override
    public Delivered forReview(Tx tx, Caller caller, String reviewId) {
        caller.require(Scope.WORK_READ, "compare a delivery");
        Delivery delivery = Deliveries.named(tx, caller, reviewId);
        if (delivery.head() == null) {
            throw Problem.invalidField(
                    "review_id", "is of a delivery that names no commit", "Judge its summary and evidence.");
        }
        List<String> paths = Tasks.load(tx, delivery.taskId()).paths();
        return new Delivered(
                Revisions.ONLY_COMMIT + delivery.head(),
                delivery.mergeCommit() == null ? null : delivery.base(),
                file -> paths.isEmpty() || RepoPaths.contain(paths, file));
    }
}
