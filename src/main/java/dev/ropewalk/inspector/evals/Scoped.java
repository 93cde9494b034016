package dev.ropewalk.inspector.evals;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Whoami;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Page;
import dev.ropewalk.evals.Pin;
import dev.ropewalk.evals.benchmarks.Catalogue;
import dev.ropewalk.inspector.Visit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads within one Benchmark Version. */
record Scoped(Visit visit, Pin pin) {
    static Scoped of(Visit visit, String benchmark, String version) {
        Whoami.Reached project = requireNonNull(visit.frame("", "").project());
        return new Scoped(visit, new Pin(project.organization(), project.key(), benchmark, version));
    }

    static Scoped ofRun(Visit visit, @Nullable String run) {
        return new Scoped(visit, visit.call("run.locate", Pin.class, "run", run));
    }

    static int offset(Visit visit) {
        return Math.clamp(Page.position(visit.query("offset"), 0), 0, Integer.MAX_VALUE);
    }

    <T> T read(String operation, Class<T> output, @Nullable Object... arguments) {
        @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + 8);
        Object[] scope = {
            "organization",
            pin.organization(),
            "project",
            pin.project(),
            "benchmark",
            pin.benchmark(),
            "version",
            pin.version()
        };
        System.arraycopy(scope, 0, all, arguments.length, scope.length);
        return visit.call(operation, output, all);
    }

    List<Catalogue.PolicyVersion> policies() {
        return all("policies", content -> requireNonNull(content.policies()));
    }

    List<Catalogue.RubricVersion> rubrics() {
        return all("rubrics", content -> requireNonNull(content.rubrics()));
    }

    private <T> List<T> all(String kind, Function<Catalogue.Content, List<T>> items) {
        List<T> all = new ArrayList<>();
        Catalogue.Content content;
        do {
            content = read(
                    "version_context",
                    Catalogue.Content.class,
                    "kind",
                    kind,
                    "limit",
                    Limits.LARGEST_PAGE,
                    "offset",
                    all.size());
            all.addAll(items.apply(content));
        } while (content.nextOffset() != null);
        return all;
    }
}
