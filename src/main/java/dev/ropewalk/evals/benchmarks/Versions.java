package dev.ropewalk.evals.benchmarks;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Bulk;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds Benchmark Versions. */
public final class Versions {
    private static final String SELECT = "select id, benchmark, number, criteria, input_hash, cases, held_out, largest,"
            + " runs_scored, created_at from eval_versions where ";
    private static final Pattern NAME = Pattern.compile("v?(\\d{1,9})");

    private Versions() {}

    public static Pinned named(Tx tx, long project, String benchmark, String version) {
        return tx.one(
                        SELECT + "project_id = ? and benchmark = ? and number = ?",
                        Versions::read,
                        project,
                        benchmark,
                        number(version))
                .orElseThrow(() -> Problem.notFound(
                        "Benchmark Version",
                        benchmark + " " + version,
                        "`ropewalk eval list` shows those that exist, as does `project_get`."));
    }

    public static Pinned get(Tx tx, long id) {
        return tx.one(SELECT + "id = ?", Versions::read, id).orElseThrow();
    }

    /** The number in a name such as {@code v3}; 0, which nothing has, for any other text. */
    public static int number(String version) {
        Matcher name = NAME.matcher(version);
        return name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }

    /** The newest, each as its Benchmark and Version, for {@code project_get}. */
    public static List<String> newest(Tx tx, Caller caller) {
        return !caller.has(Scope.EXTERNAL_AGENTS_READ)
                ? List.of()
                : tx.list(
                        "select benchmark, number from eval_versions where project_id = ? and number is not null"
                                + " order by id desc limit 30",
                        row -> row.text("benchmark") + " v" + row.number("number"),
                        caller.projectId());
    }

    static List<Pinned> before(Tx tx, long project, long id, int count) {
        return tx.list(
                SELECT + "project_id = ? and number is not null and id < ? order by id desc limit ?",
                Versions::read,
                project,
                id,
                count);
    }

    public static int place(Tx tx, Pinned version, String caseId) {
        return tx.one(
                        "select n from eval_cases where version_id = ? and id = ?",
                        row -> row.integer("n"),
                        version.id(),
                        caseId)
                .orElseThrow(() -> Problem.notFound("Case", caseId, "`version_context` with kind `cases` lists them."));
    }

    /** Each Case's place, by its id. */
    public static Map<String, Integer> places(Tx tx, Pinned version) {
        Map<String, Integer> places = HashMap.newHashMap(version.cases());
        tx.list(
                        "select id, n from eval_cases where version_id = ?",
                        row -> Map.entry(row.text("id"), row.integer("n")),
                        version.id())
                .forEach(entry -> places.put(entry.getKey(), entry.getValue()));
        return places;
    }

    public static void discard(Store store, long id) {
        Bulk.discard(store, "eval_versions", "eval_cases", "version_id", id);
    }

    private static Pinned read(Row row) throws SQLException {
        return new Pinned(
                row.number("id"),
                row.text("benchmark"),
                "v" + row.number("number"),
                Json.exact().forType(Criteria.class).readValue(row.text("criteria")),
                row.text("input_hash"),
                row.integer("cases"),
                row.integer("held_out"),
                row.integer("largest"),
                row.integer("runs_scored"),
                row.time("created_at"));
    }
}
