package dev.ropewalk.evals.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.store.Tx;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks a candidate's outputs, as they are uploaded or as a harness prints them, and adds them up. */
public final class Outputs {
    public static final String INSERT =
            "insert into eval_outputs (run_id, n, latency_ms, tokens, cost, output) values (?, ?, ?, ?, ?, ?)";
    private static final String NEXT = "Each line is {\"case\": ID, \"output\": TEXT}, once for each Case.";

    /** Takes a row for {@link #INSERT}, and its size. */
    public interface Sink {
        void add(int size, @Nullable Object... row);
    }

    private final long run;
    private final Map<String, Integer> places;
    private final Sink sink;
    private final BitSet seen = new BitSet();
    private Usage usage = Usage.NONE;
    private int largest;
    private int summed;

    /** {@code places} has the Cases that may be answered, by id. */
    public Outputs(long run, Map<String, Integer> places, Sink sink) {
        this.run = run;
        this.places = places;
        this.sink = sink;
    }

    public void add(int line, JsonNode row) {
        String id = Values.text(row.has("case") ? row.path("case") : row.path("id"));
        Integer n = places.get(id);
        if (n == null || seen.get(n)) {
            throw Problem.invalid(
                    "Line " + line + (n == null ? " names the unknown Case " : " repeats the Case ") + Texts.quote(id)
                            + ".",
                    NEXT);
        }
        if (!row.hasNonNull("output")) {
            return;
        }
        var used = new Usage(
                amount(line, row, "latency_ms"), amount(line, row, "tokens"), amount(line, row, "cost"), null);
        byte[] output = Values.text(row.path("output")).getBytes(UTF_8);
        seen.set(n);
        usage = usage.plus(used);
        largest = Math.max(largest, output.length);
        Double tokens = used.tokens();
        sink.add(
                output.length,
                run,
                n,
                used.latencyMs(),
                tokens == null ? null : Math.round(tokens),
                used.cost(),
                output);
    }

    public int count() {
        return seen.cardinality();
    }

    /** Adds the outputs since the last call to the Run's sums. */
    public void sum(Tx tx) {
        Run before = Runs.get(tx, run);
        tx.update(
                "update eval_runs set outputs = outputs + ?, largest = ?, usage = ? where id = ?",
                count() - summed,
                Math.max(largest, before.largest()),
                Json.text(before.usage().plus(usage)),
                run);
        summed = count();
        usage = Usage.NONE;
    }

    private static @Nullable Double amount(int line, JsonNode row, String field) {
        if (!row.hasNonNull(field)) {
            return null;
        }
        double amount =
                row.path(field).isNumber() ? row.path(field).numberValue().doubleValue() : -1;
        if (amount < 0 || amount > 1e15) {
            throw Problem.invalid("On line " + line + ", `" + field + "` is not a number from 0 to 10^15.", NEXT);
        }
        return amount;
    }
}
