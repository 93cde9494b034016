package dev.ropewalk.inspector.evals;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.benchmarks.Catalogue;
import dev.ropewalk.evals.handoff.Instructing;
import dev.ropewalk.evals.runs.Progress;
import dev.ropewalk.inspector.Forms;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Say;
import dev.ropewalk.inspector.Visit;
import dev.ropewalk.work.Check;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** External Agents: writes a task to copy. Its choices live in the address, and nothing is stored. */
public final class ComposerPage {
    private static final String SECTION = "/external-agents";

    /** The Versions to choose from and, once one is chosen, the rest. */
    public record Composer(
            List<Catalogue.Summary> versions, @Nullable Draft draft) {}

    /** The choices, and the task or the reason why there is none. */
    public record Draft(
            String version,
            List<Instructing.Criterion> available,
            List<Progress.Group> groups,
            List<String> criteria,
            @Nullable String run,
            String direction,
            boolean setup,
            @Nullable String task,
            @Nullable Problem refusal) {
        /** The checks that the task can be saved with, by what each demands, as a form's {@code checks} field takes them. */
        public Map<String, String> checks() {
            String[] pin = version.split("@", 2);
            Map<String, String> checks = new LinkedHashMap<>();
            if (run != null) {
                for (Check.Require require : List.of(Check.Require.BETTER, Check.Require.NOT_WORSE)) {
                    checks.put(
                            Say.word(require) + " than the reference Run",
                            Forms.line(new Check(Check.Type.EVAL, null, pin[0], pin[1], run, require, null, null)));
                }
            }
            for (int percent : List.of(80, 90, 95, 100)) {
                checks.put(
                        "At least " + percent + "% pass",
                        Forms.line(
                                new Check(Check.Type.EVAL, null, pin[0], pin[1], null, null, null, percent / 100.0)));
            }
            return checks;
        }
    }

    private ComposerPage() {}

    static void route(Pages pages) {
        pages.get(SECTION, visit -> {
            List<Catalogue.Summary> versions = visit.call("benchmarks.list", Catalogue.Listed.class, "limit", 100)
                    .versions();
            String[] chosen = requireNonNullElse(visit.query("version"), "").split("@", 2);
            Draft draft = chosen.length == 2 ? draft(visit, chosen[0], chosen[1]) : null;
            visit.show(SECTION, "External Agents", "evals/composer", new Composer(versions, draft));
        });
    }

    private static Draft draft(Visit visit, String benchmark, String version) {
        List<String> criteria = visit.context().queryParams("criteria");
        String direction = requireNonNullElse(visit.query("direction"), "supported_practices");
        boolean setup = visit.query("connected") == null;
        List<Instructing.Criterion> available = visit.call(
                        "eval.task", Instructing.Composed.class, "benchmark", benchmark, "version", version)
                .available();
        List<Progress.Group> groups = Scoped.of(visit, benchmark, version)
                .read("run_groups", Progress.Groups.class, "limit", 100)
                .groups();
        String task = null;
        Problem refusal = null;
        try {
            task = visit.call(
                            "eval.task",
                            Instructing.Composed.class,
                            "benchmark",
                            benchmark,
                            "version",
                            version,
                            "criteria",
                            criteria,
                            "run",
                            visit.query("run"),
                            "direction",
                            direction,
                            "setup",
                            setup)
                    .task();
        } catch (Problem e) {
            refusal = e;
        }
        return new Draft(
                benchmark + "@" + version,
                available,
                groups,
                criteria,
                visit.query("run"),
                direction,
                setup,
                task,
                refusal);
    }
}
