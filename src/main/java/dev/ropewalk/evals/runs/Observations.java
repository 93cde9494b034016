package dev.ropewalk.evals.runs;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.Pin;
import dev.ropewalk.evals.Window;
import dev.ropewalk.evals.benchmarks.Criteria;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.rubrics.Judgment;
import dev.ropewalk.evals.rubrics.Result;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads judgments. Every read goes through {@link #select}, which leaves out the held-out Cases. */
public final class Observations {
    private static final int ONE_CASE = 10 * Values.SHOWN;

    /** Which of a Run's observations to read. */
    public record Asked(
            @JsonUnwrapped Pin pin,
            String run,
            @Nullable Result result,

            @JsonProperty("case") @Arg(orNumber = true) @Nullable
            String caseId,

            @Nullable String policy,

            @Arg(value = "A Case's id, a colon and a Rubric's id.", hint = "CASE:RUBRIC", max = 300) @Nullable
            String caseRubricPair,

            @JsonUnwrapped Window window) {}

    /** In the order of the Cases. Long values end in an ellipsis; a read of one Case has more of them. */
    public record Found(
            Run.State state,
            List<Observation> observations,

            @Arg("How many held-out Cases no page shows.") @Nullable
            Integer heldOut,

            @Nullable Integer nextOffset) {}

    /** Where to go on in an export. */
    public record From(String run, @Nullable Integer offset) {}

    /** A few megabytes of a Run, with whole values. */
    public record Exported(
            List<Observation> observations,
            int cases,
            @Nullable Integer nextOffset) {}

    @Op(
            name = "evaluation_results",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            tool = "evaluation_results",
            doc = "A page of a Run's judgments, with their reasons.",
            hint = "A run's judgments and reasons.")
    public Found results(Tx tx, Caller caller, Asked asked) {
        return page(tx, caller, asked, 0);
    }

    @Op(
            name = "evaluation_context",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            tool = "evaluation_context",
            doc = "A page of a Run's judgments, each with its Case's input, expected value and output.",
            hint = "Judgments with input, expected and output; longer for one case.")
    public Found context(Tx tx, Caller caller, Asked asked) {
        int characters = asked.caseId() == null && asked.caseRubricPair() == null ? Values.SHOWN : ONE_CASE;
        // A person who judges must see more than a model should pay for.
        return page(tx, caller, asked, caller.isInInspector() ? 10 * characters : characters);
    }

    @Op(
            name = "run.export",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            doc = "Every observation of a complete Run, a few megabytes at a time. Held-out Cases are left out.")
    public Exported export(Tx tx, Caller caller, From from) {
        Run run = Runs.named(tx, caller.projectId(), from.run());
        if (run.state() != Run.State.COMPLETE) {
            throw Problem.conflict("run_not_complete", "The Run is not complete.", "`ropewalk run wait` waits for it.");
        }
        Pinned version = Versions.get(tx, run.versionId());
        int start = Math.min(requireNonNullElse(from.offset(), 0), version.cases());
        int end = start
                + Pinned.atOnce(
                        (version.largest() + run.largest() + 200)
                                * version.criteria().judged().size(),
                        2_000);
        var where = new Where("run_id = ? and n >= ? and n < ?", run.id(), start, end);
        return new Exported(
                select(tx, version, where, false, Integer.MAX_VALUE, 0, Integer.MAX_VALUE),
                version.cases(),
                end < version.cases() ? end : null);
    }

    private static Found page(Tx tx, Caller caller, Asked asked, int characters) {
        Pinned version = asked.pin().resolve(tx, caller);
        Run run = Runs.named(tx, caller.projectId(), version, asked.run());
        boolean reveals = Pinned.revealsHeldOut(caller);
        Selection selection = Selection.of(tx, version, asked, reveals);
        Window window = asked.window();
        Selection.Located page = selection.locate(tx, version, run.id(), window.start(), window.fetch());
        Where where = new Where("run_id = ?", run.id())
                .andAmong("n", page.cases())
                .andAmong("rubric", selection.rubrics())
                .andIfGiven("result = ?", asked.result());
        List<Observation> fetched = page.cases().isEmpty()
                ? List.of()
                : select(tx, version, where, reveals, window.fetch(), page.skipped(), characters);
        List<Observation> shown = window.fit(fetched);
        return new Found(
                run.state(),
                shown,
                reveals || version.heldOut() == 0 ? null : version.heldOut(),
                window.next(shown, fetched));
    }

    /** @param characters how much to give of each input, expected value and output; 0 for none of them */
    private static List<Observation> select(
            Tx tx, Pinned version, Where where, boolean reveals, int limit, int offset, int characters) {
        List<Criteria.Judged> judged = version.criteria().judged();
        where.and("held_out <= ?", reveals);
        String sql = "select o.*, c.id" + (characters == 0 ? "" : ", c.input, c.expected, p.output")
                + " from (select * from eval_observations where " + where.sql()
                + " order by n, rubric limit ? offset ?) o"
                + " join eval_cases c on c.version_id = ? and c.n = o.n"
                + (characters == 0 ? "" : " left join eval_outputs p on p.run_id = o.run_id and p.n = o.n")
                + " order by o.n, o.rubric";
        return tx.list(
                sql,
                row -> read(row, judged.get(row.integer("rubric")).rubric(), characters),
                where.parameters(limit, offset, version.id()));
    }

    private static Observation read(Row row, Criteria.Rubric rubric, int characters) throws SQLException {
        Judgment judgment = Judgment.read(row);
        List<Observation.Ruling> rulings = Observation.Ruling.of(row);
        String expected = characters == 0 ? null : row.textOrNull("expected");
        return new Observation(
                row.text("id"),
                rubric.policy(),
                rubric.id(),
                judgment.result(),
                judgment.reason(),
                judgment.model(),
                judgment.cost(),
                rulings.isEmpty() ? null : rulings,
                row.flag("held_out") ? true : null,
                characters == 0 ? null : Values.cut(row.text("input"), characters),
                expected == null ? null : Values.cut(expected, characters),
                characters == 0 || judgment.result() == Result.MISSING
                        ? null
                        : Texts.cut(new String(row.bytes("output"), UTF_8), characters));
    }
}
