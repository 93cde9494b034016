package dev.ropewalk.inspector.evals;

import dev.ropewalk.evals.benchmarks.Catalogue;
import dev.ropewalk.evals.runs.Progress;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Visit;
import java.util.List;

/** The Benchmarks, and one Version with its Runs, criteria and Cases. */
public final class BenchmarkPages {
    static final String SECTION = "/evals";

    /** A Version's Runs and criteria. */
    public record VersionPage(
            Catalogue.Content content,
            Progress.Groups groups,
            List<Catalogue.PolicyVersion> policies,
            List<Catalogue.RubricVersion> rubrics) {}

    private BenchmarkPages() {}

    public static void route(Pages pages) {
        pages.get(
                SECTION,
                visit -> visit.show(
                        SECTION,
                        "Benchmarks",
                        "evals/benchmarks",
                        visit.call(
                                "benchmarks.list",
                                Catalogue.Listed.class,
                                "limit",
                                100,
                                "cursor",
                                visit.query("cursor"))));
        pages.get("/evals/{benchmark}/{version}", BenchmarkPages::version);
        pages.get(
                "/evals/{benchmark}/{version}/cases",
                visit -> visit.show(
                        SECTION,
                        "Cases",
                        "evals/cases",
                        scoped(visit)
                                .read(
                                        "version_context",
                                        Catalogue.Content.class,
                                        "kind",
                                        "cases",
                                        "offset",
                                        Scoped.offset(visit))));
        RunPages.route(pages);
        ComposerPage.route(pages);
        SettingsPage.route(pages);
    }

    private static void version(Visit visit) {
        Scoped scoped = scoped(visit);
        Progress.Groups groups = scoped.read("run_groups", Progress.Groups.class, "cursor", visit.query("cursor"));
        if (groups.groups().stream()
                .flatMap(group -> group.runs().stream())
                .anyMatch(trial -> Figures.isUnderWay(trial.state()))) {
            visit.followTimer();
        }
        var page = new VersionPage(
                scoped.read("version_context", Catalogue.Content.class), groups, scoped.policies(), scoped.rubrics());
        visit.show(SECTION, visit.path("benchmark"), "evals/version", page);
    }

    private static Scoped scoped(Visit visit) {
        return Scoped.of(visit, visit.path("benchmark"), visit.path("version"));
    }
}
