package dev.ropewalk.inspector.evals;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.evals.Pin;
import dev.ropewalk.evals.benchmarks.Catalogue;
import dev.ropewalk.evals.benchmarks.Criteria;
import dev.ropewalk.evals.compare.Comparing;
import dev.ropewalk.evals.compare.Comparison;
import dev.ropewalk.evals.runs.Observation;
import dev.ropewalk.evals.runs.Observations;
import dev.ropewalk.evals.runs.Standing;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Visit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Run with its judgments, where people also judge; and the comparison of two. */
public final class RunPages {
    /** A Run and one page of its observations. */
    public record RunPage(
            Standing standing,
            Observations.Found found,
            @Nullable String result,
            @Nullable String caseId,
            Map<String, Criteria.Policy> policies,
            Map<String, Criteria.Rubric> rubrics) {
        public Criteria.Rubric rubric(Observation observation) {
            return requireNonNull(rubrics.get(observation.rubric()));
        }

        /** Tells apart the forms of observations, whose Cases' ids may hold any character. */
        public String formId(Observation observation) {
            return "judge-"
                    + Hashes.sha256(observation.caseId() + ":" + observation.rubric() + observation.result())
                            .substring(0, 16);
        }
    }

    /** A comparison and one page of its changed Cases. */
    public record ComparisonPage(Pin pin, String baseline, String target, String which, Comparing.Compared compared) {
        /** Overall, and then each Policy if there are several. */
        public List<Map.Entry<String, Comparison>> rows() {
            Map<String, Comparison> policies =
                    compared.policies().size() > 1 ? new TreeMap<>(compared.policies()) : Map.of();
            return Stream.concat(Stream.of(Map.entry("All Policies", compared.overall())), policies.entrySet().stream())
                    .toList();
        }

        /** Where a difference lies across the plot, whose middle is no difference. */
        public String x(double difference) {
            double widest = rows().stream()
                    .flatMap(row -> row.getValue().interval().stream())
                    .mapToDouble(Math::abs)
                    .max()
                    .orElse(1);
            return String.format(Locale.ROOT, "%.1f%%", 50 + 47 * difference / Math.max(widest, 0.01));
        }
    }

    private RunPages() {}

    static void route(Pages pages) {
        pages.get("/runs/{run}", RunPages::run);
        pages.get("/comparison", RunPages::comparison);
    }

    private static void run(Visit visit) {
        String run = visit.path("run");
        Scoped scoped = Scoped.ofRun(visit, run);
        Standing standing = scoped.read("run_get", Standing.class, "run", run);
        if (Figures.isUnderWay(standing.state())) {
            visit.followTimer();
        }
        Observations.Found found = scoped.read(
                "evaluation_context",
                Observations.Found.class,
                "run",
                run,
                "result",
                visit.query("result"),
                "case",
                visit.query("case"),
                "offset",
                Scoped.offset(visit));
        visit.show(
                BenchmarkPages.SECTION,
                standing.name(),
                "evals/run",
                new RunPage(
                        standing,
                        found,
                        visit.query("result"),
                        visit.query("case"),
                        scoped.policies().stream()
                                .collect(Collectors.toMap(each -> each.policy().id(), Catalogue.PolicyVersion::policy)),
                        scoped.rubrics().stream()
                                .collect(Collectors.toMap(
                                        each -> each.rubric().id(), Catalogue.RubricVersion::rubric))));
    }

    private static void comparison(Visit visit) {
        String baseline = requireNonNullElse(visit.query("run"), "");
        String target = requireNonNullElse(visit.query("target"), "");
        String which = requireNonNullElse(visit.query("cases"), "changed");
        Scoped scoped = Scoped.ofRun(visit, baseline);
        Comparing.Compared compared = scoped.read(
                "run_compare",
                Comparing.Compared.class,
                "run",
                baseline,
                "target",
                target,
                "cases",
                which,
                "offset",
                Scoped.offset(visit));
        visit.show(
                BenchmarkPages.SECTION,
                "Comparison",
                "evals/comparison",
                new ComparisonPage(scoped.pin(), baseline, target, which, compared));
    }
}
