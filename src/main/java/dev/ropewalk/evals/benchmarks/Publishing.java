package dev.ropewalk.evals.benchmarks;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import dev.ropewalk.access.Projects;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.JsonLines;
import dev.ropewalk.evals.Uploads;
import dev.ropewalk.evals.rubrics.Rule;
import dev.ropewalk.store.Store;
import java.io.InputStream;
import java.util.List;

/** Makes Versions. */
public final class Publishing {
    /** A Benchmark's content. */
    public record Spec(
            @Arg(value = Projects.KEY_DOC, pattern = Projects.KEY)
            String key,

            @Arg(items = 50) List<Criteria.Policy> policies,
            @Arg(items = 50) List<Criteria.Rubric> rubrics,

            @Arg(
                    value = Uploads.DOC + " KIND is `cases`; each line is `{id, input, expected?, tags?, holdout?}`.",
                    items = Uploads.MOST_PIECES)
            List<String> uploads) {}

    /** The Version that has that content. */
    public record Published(
            String benchmark,
            String version,
            int cases,
            int heldOut,

            @Arg("Cases to which no approved Rubric applies.")
            int uncovered) {}

    private final Store store;
    private final Uploads uploads;

    public Publishing(Store store, Uploads uploads) {
        this.store = store;
        this.uploads = uploads;
    }

    @Op(
            name = "benchmark.publish",
            kind = COMMAND,
            scope = Scope.WORK_PLAN,
            doc = "Publishes an immutable Version of a Benchmark. Unchanged content gives the same Version.")
    public Published publish(Steps steps, Spec spec) {
        Criteria criteria = checked(spec);
        InputStream cases = uploads.open(steps, spec.uploads());
        long staged = steps.write((tx, caller) -> tx.number(
                "insert into eval_versions (project_id, benchmark, criteria, created_at) values (?, ?, ?, ?) returning id as n",
                caller.projectId(),
                spec.key(),
                Json.text(criteria),
                tx.now()));
        try {
            var intake = new CaseIntake(steps, staged, criteria);
            JsonLines.read(cases, "the Cases", intake::add);
            return steps.commit((tx, caller) -> {
                Pinned version = Versions.get(tx, intake.finish(tx, caller.projectId(), spec.key()));
                return new Published(
                        spec.key(),
                        version.version(),
                        version.cases(),
                        version.heldOut(),
                        Coverage.of(tx, version).uncovered());
            });
        } finally {
            if (store.read(tx -> tx.exists("select 1 from eval_versions where id = ? and number is null", staged))) {
                Versions.discard(store, staged);
            }
        }
    }

    private static Criteria checked(Spec spec) {
        List<String> policies =
                spec.policies().stream().map(Criteria.Policy::id).toList();
        requireDistinct("policies", policies);
        requireDistinct(
                "rubrics", spec.rubrics().stream().map(Criteria.Rubric::id).toList());
        for (Criteria.Rubric rubric : spec.rubrics()) {
            if (!policies.contains(rubric.policy())) {
                throw Problem.invalid(
                        "The Rubric `" + rubric.id() + "` names the Policy " + Texts.quote(rubric.policy())
                                + ", which is not listed.",
                        "Name one of: " + String.join(", ", policies) + ".");
            }
            var _ = new Rule(rubric);
        }
        return new Criteria(spec.policies(), spec.rubrics());
    }

    private static void requireDistinct(String field, List<String> ids) {
        if (ids.isEmpty()) {
            throw Problem.invalidField(field, "is empty", "A Benchmark needs a Policy, and a Rubric that judges it.");
        }
        for (String id : ids) {
            if (ids.indexOf(id) != ids.lastIndexOf(id)) {
                throw Problem.invalidField(field, "has the id `" + id + "` twice", "Give each an id of its own.");
            }
        }
    }
}
