package dev.ropewalk.work.review;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.Heads;
import dev.ropewalk.work.Settings;
import dev.ropewalk.work.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where one check stands for one head. */
public record CheckResult(
        String name,
        Outcome outcome,
        @Nullable String summary,
        @Nullable String url) {
    /** The aliases are the words that CI services use. */
    public enum Outcome {
        @JsonAlias({"pass", "success", "succeeded"})
        PASSED,
        @JsonAlias({"fail", "failure", "error", "timed_out"})
        FAILED,
        @JsonAlias({"queued", "running", "in_progress", "cancelled", "skipped"})
        PENDING
    }

    /** The task's own checks and, if there is a head, the project's, each with its latest report for that head. */
    static List<CheckResult> of(Tx tx, Task task, Settings settings, @Nullable String head) {
        List<String> names = Stream.concat(
                        Contract.of(tx, task).checks().stream(),
                        head == null ? Stream.<Check>empty() : settings.checks().stream())
                .map(Check::name)
                .distinct()
                .toList();
        Map<String, CheckResult> reported = new HashMap<>();
        if (head != null && !names.isEmpty()) {
            Where where = Heads.near(new Where("project_id = ?", task.project()), "head", head);
            tx
                    .list(
                            "select * from check_results where " + where.sql() + " order by at",
                            row -> Map.entry(
                                    row.text("head"),
                                    new CheckResult(
                                            row.text("name"),
                                            row.word("outcome", Outcome.class),
                                            row.textOrNull("summary"),
                                            row.textOrNull("url"))),
                            where.parameters())
                    .stream()
                    .filter(report -> Heads.same(report.getKey(), head))
                    .forEach(report -> reported.put(report.getValue().name(), report.getValue()));
        }
        return names.stream()
                .map(name -> reported.getOrDefault(name, new CheckResult(name, Outcome.PENDING, null, null)))
                .toList();
    }
}
