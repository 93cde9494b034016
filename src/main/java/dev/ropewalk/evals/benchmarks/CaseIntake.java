package dev.ropewalk.evals.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.Bulk;
import dev.ropewalk.evals.rubrics.Rule;
import dev.ropewalk.store.Tx;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks, counts, hashes and stores the Cases of a Version that is being published. */
final class CaseIntake {
    private static final Pattern NAME = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,200}");
    private static final Set<String> FIELDS = Set.of("id", "input", "expected", "tags", "holdout");
    private static final String NEXT = "Correct it and publish again; nothing was published.";

    private final long id;
    private final Criteria criteria;
    private final List<Criteria.Judged> judged;
    private final List<Rule> rules;
    private final Bulk bulk;
    private final Set<String> ids = new HashSet<>();
    private final Coverage.Counter coverage = new Coverage.Counter();
    private final MessageDigest inputs = Hashes.digest();
    private final MessageDigest rest = Hashes.digest();
    private int heldOut;
    private int largest;

    CaseIntake(Steps steps, long id, Criteria criteria) {
        this.id = id;
        this.criteria = criteria;
        judged = criteria.judged();
        rules = judged.stream().map(each -> new Rule(each.rubric())).toList();
        bulk = new Bulk(
                steps,
                "insert into eval_cases (version_id, n, id, held_out, tags, expected, input) values (?, ?, ?, ?, ?, ?, ?)");
    }

    void add(int line, JsonNode row) {
        String name = row.path("id").stringValue("");
        require(NAME.matcher(name).matches(), "number " + line, "needs an id of 1 to 200 printable characters");
        String which = Texts.quote(name);
        require(
                FIELDS.containsAll(row.propertyNames()),
                which,
                "has a field other than id, input, expected, tags and holdout");
        require(row.hasNonNull("input"), which, "has no input");
        require(!row.has("holdout") || row.path("holdout").isBoolean(), which, "must have true or false as `holdout`");
        require(!row.has("tags") || row.path("tags").isArray(), which, "must have a list as `tags`");
        List<String> tags = row.path("tags")
                .valueStream()
                .map(tag -> tag.stringValue(""))
                .distinct()
                .toList();
        require(
                tags.stream().allMatch(tag -> NAME.matcher(tag).matches()),
                which,
                "has a tag that is not 1 to 200 printable characters");
        int n = ids.size();
        require(ids.add(name), which, "appears twice");
        if (n == Limits.EVAL_CASES) {
            throw Problem.tooLarge("A Version has at most 200,000 Cases.", "Split the Benchmark.");
        }
        JsonNode expected = row.hasNonNull("expected") ? row.path("expected") : null;
        List<String> applied = new ArrayList<>();
        for (int place = 0; place < judged.size(); place++) {
            if (judged.get(place).appliesTo(tags)) {
                String rubric = judged.get(place).rubric().id();
                applied.add(rubric);
                String lack = rules.get(place).lack(expected);
                if (lack != null) {
                    throw Problem.invalid(
                            "The Rubric `" + rubric + "` cannot judge the Case " + which + ": " + lack + ".", NEXT);
                }
            }
        }
        // Even a count by tag would tell something of a held-out Case.
        coverage.add(row.path("holdout").asBoolean(false) ? List.of() : tags, applied);
        store(
                n,
                name,
                row.path("holdout").asBoolean(false),
                Json.text(tags),
                expected == null ? null : Json.text(expected),
                Json.text(row.path("input")));
    }

    private void store(int n, String name, boolean held, String tags, @Nullable String expected, String input) {
        byte[] shown = (name + "\n" + input + "\n").getBytes(UTF_8);
        byte[] hidden = (held + tags + "\n" + expected + "\n").getBytes(UTF_8);
        inputs.update(shown);
        rest.update(hidden);
        heldOut += held ? 1 : 0;
        largest = Math.max(largest, shown.length + hidden.length);
        bulk.add(shown.length + hidden.length, id, n, name, held, tags, expected, input);
    }

    /** Publishes the Version and returns its id, or the id of an earlier one with the same content. */
    long finish(Tx tx, long project, String benchmark) {
        Coverage total = coverage.total();
        if (ids.isEmpty()) {
            throw Problem.invalid("There are no Cases.", NEXT);
        }
        String inputHash = HexFormat.of().formatHex(inputs.digest());
        String hash =
                Hashes.sha256(Json.text(criteria) + inputHash + HexFormat.of().formatHex(rest.digest()));
        long same = tx.number(
                "select id as n from eval_versions where project_id = ? and benchmark = ? and hash = ?",
                project,
                benchmark,
                hash);
        if (same > 0) {
            return same;
        }
        var _ = bulk.flush(tx);
        long number = tx.number(
                        "select max(number) as n from eval_versions where project_id = ? and benchmark = ?",
                        project,
                        benchmark)
                + 1;
        tx.update(
                "update eval_versions set number = ?, hash = ?, input_hash = ?, coverage = ?, cases = ?, held_out = ?, largest = ? where id = ?",
                number,
                hash,
                inputHash,
                Json.text(total),
                ids.size(),
                heldOut,
                largest,
                id);
        return id;
    }

    private static void require(boolean holds, String which, String fault) {
        if (!holds) {
            throw Problem.invalid("The Case " + which + " " + fault + ".", NEXT);
        }
    }
}
