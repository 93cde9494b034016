package dev.ropewalk.evals.harness;

import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * An immutable Harness Version.
 *
 * @param source the blob of its files, as a tar archive
 * @param runtime the same, after {@code setup}
 */
public record Harness(
        long id,
        String name,
        String version,
        String run,
        @Nullable String setup,
        String source,
        @Nullable String runtime,
        State state,
        @Nullable String log) {
    /** How far its runtime is. */
    public enum State {
        SUBMITTED,
        PREPARING,
        READY,
        FAILED
    }

    static Harness get(Tx tx, long id) {
        return tx.one("select * from eval_harnesses where id = ?", Harness::read, id)
                .orElseThrow();
    }

    static Harness named(Tx tx, long project, String name, String version) {
        return tx.one(
                        "select * from eval_harnesses where project_id = ? and name = ? and number = ?",
                        Harness::read,
                        project,
                        name,
                        Versions.number(version))
                .orElseThrow(() -> Problem.notFound(
                        "Harness Version", name + " " + version, "`ropewalk harness submit` prints both names."));
    }

    private static Harness read(Row row) throws SQLException {
        return new Harness(
                row.number("id"),
                row.text("name"),
                "v" + row.number("number"),
                row.text("run"),
                row.textOrNull("setup"),
                row.text("source_blob"),
                row.textOrNull("runtime_blob"),
                row.word("state", State.class),
                row.textOrNull("log"));
    }
}
