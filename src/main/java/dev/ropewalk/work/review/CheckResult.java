package dev.ropewalk.work.review;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Heads;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where one check stands for one head.
 *
 * @param selfReported present if it rests on outputs that an agent submitted itself
 */
public record CheckResult(
        String name,
        Outcome outcome,
        @Nullable String summary,
        @Nullable String url,
        @Nullable Boolean selfReported) {
    /** The aliases are the words that CI services use. */
    public enum Outcome {
        @JsonAlias({"pass", "success", "succeeded"})
        PASSED,
        @JsonAlias({"fail", "failure", "error", "timed_out"})
        FAILED,
        @JsonAlias({"queued", "running", "in_progress", "cancelled", "skipped"})
        PENDING
    }

    public static CheckResult pending(Check check, @Nullable String missing) {
        return new CheckResult(check.label(), Outcome.PENDING, missing, null, null);
    }

    /** Before the hub has looked. */
    static CheckResult unjudged(Check check) {
        return pending(
                check,
                "The hub has yet to judge it, which it does once it has the head"
                        + (check.type() == Check.Type.EVAL ? " and your `ropewalk eval check` of it." : "."));
    }

    /** The latest report of that name for the head. */
    static CheckResult reported(Tx tx, long project, Check check, String head) {
        Where where = Heads.near(
                new Where("project_id = ? and name = ?", project, check.label().toLowerCase(Locale.ROOT)),
                "head",
                head);
        return tx
                .list(
                        "select * from check_results where " + where.sql() + " order by at desc",
                        row -> Map.entry(
                                row.text("head"),
                                new CheckResult(
                                        check.label(),
                                        row.word("outcome", Outcome.class),
                                        row.textOrNull("summary"),
                                        row.textOrNull("url"),
                                        null)),
                        where.parameters())
                .stream()
                .filter(report -> Heads.same(report.getKey(), head))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(pending(check, null));
    }
}
