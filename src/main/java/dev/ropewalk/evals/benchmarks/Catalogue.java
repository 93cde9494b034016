package dev.ropewalk.evals.benchmarks;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Projects;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Pin;
import dev.ropewalk.evals.Window;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads Versions and what they pin. */
public final class Catalogue {
    /** A Version at a glance. */
    public record Summary(String benchmark, String version, int cases, int heldOut, Instant createdAt) {
        static Summary of(Pinned version) {
            return new Summary(
                    version.benchmark(), version.version(), version.cases(), version.heldOut(), version.createdAt());
        }
    }

    /** Newest first. */
    public record Listed(
            String organization,
            String project,
            List<Summary> versions,
            @Nullable String nextCursor) {}

    /** What to read of a Version. */
    public enum Kind {
        SUMMARY,
        CASES,
        POLICIES,
        RUBRICS
    }

    /** A read of a Version. */
    public record Asked(
            @JsonUnwrapped Pin pin,
            @Nullable Kind kind,
            @JsonUnwrapped Window window) {}

    /** A held-out Case has only its id and input. */
    public record Case(
            String id,
            JsonNode input,
            @Nullable JsonNode expected,
            @Nullable List<String> tags,
            @Nullable Boolean holdout) {}

    /** A Policy, with the hash of its content. */
    public record PolicyVersion(@JsonUnwrapped Criteria.Policy policy, String version) {}

    /** A Rubric, with the hash of its content. */
    public record RubricVersion(@JsonUnwrapped Criteria.Rubric rubric, String version) {}

    /** The part of a Version that was asked for. Long values end in an ellipsis. */
    public record Content(
            @JsonUnwrapped Summary summary,
            @Nullable Coverage coverage,
            @Nullable List<PolicyVersion> policies,
            @Nullable List<RubricVersion> rubrics,
            @Nullable List<Case> items,
            @Nullable Integer nextOffset) {}

    /** Where to go on in a manifest. */
    public record From(
            String benchmark,
            @Arg(orNumber = true) String version,
            @Nullable Integer offset) {}

    /** What a candidate is given. */
    public record Input(String id, JsonNode input) {}

    /** A few megabytes of a manifest. */
    public record Manifest(
            @JsonUnwrapped Pin pin,
            String contentHash,
            int total,
            List<Input> cases,
            @Nullable Integer nextOffset) {}

    @Op(
            name = "benchmarks.list",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            doc = "The project's Benchmark Versions, newest first.")
    public Listed list(Tx tx, Caller caller, Paging paging) {
        List<Pinned> fetched = Versions.before(
                tx, caller.projectId(), Page.position(paging.cursor(), Long.MAX_VALUE), Page.fetch(paging.limit()));
        List<Summary> shown = new Window(paging.limit(), null)
                .fit(fetched.stream().map(Summary::of).toList());
        String next = shown.size() < fetched.size()
                ? String.valueOf(fetched.get(shown.size() - 1).id())
                : null;
        return new Listed(Projects.get(tx, caller.projectId()).organization(), caller.projectKey(), shown, next);
    }

    @Op(
            name = "version_context",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            tool = "version_context",
            doc = "A Version's coverage, Cases (as `items`), Policies or Rubrics, without a Run.",
            hint = "A benchmark version's coverage, cases, policies or rubrics. project_get gives the arguments.")
    public Content context(Tx tx, Caller caller, Asked asked) {
        Pinned version = asked.pin().resolve(tx, caller);
        Summary summary = Summary.of(version);
        Window window = asked.window();
        return switch (requireNonNullElse(asked.kind(), Kind.SUMMARY)) {
            case SUMMARY -> new Content(summary, Coverage.of(tx, version), null, null, null, null);
            case POLICIES -> {
                List<PolicyVersion> rest = version.criteria().policies().stream()
                        .skip(window.start())
                        .map(policy -> new PolicyVersion(policy, Criteria.versionOf(policy)))
                        .toList();
                List<PolicyVersion> shown = window.fit(rest);
                yield new Content(summary, null, shown, null, null, window.next(shown, rest));
            }
            case RUBRICS -> {
                List<RubricVersion> rest = version.criteria().rubrics().stream()
                        .skip(window.start())
                        .map(rubric -> new RubricVersion(rubric, Criteria.versionOf(rubric)))
                        .toList();
                List<RubricVersion> shown = window.fit(rest);
                yield new Content(summary, null, null, shown, null, window.next(shown, rest));
            }
            case CASES -> {
                List<Case> fetched = tx.list(
                        "select id, held_out, tags, expected, input from eval_cases where version_id = ? and n >= ? order by n limit ?",
                        row -> shown(row, Pinned.revealsHeldOut(caller)),
                        version.id(),
                        window.start(),
                        window.fetch());
                List<Case> shown = window.fit(fetched);
                yield new Content(summary, null, null, null, shown, window.next(shown, fetched));
            }
        };
    }

    @Op(
            name = "version.manifest",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            doc = "The ids and whole inputs of a Version's Cases, a few megabytes at a time.")
    public Manifest manifest(Tx tx, Caller caller, From from) {
        Pinned version = Versions.named(tx, caller.projectId(), from.benchmark(), from.version());
        int start = requireNonNullElse(from.offset(), 0);
        List<Input> cases = tx.list(
                "select id, input from eval_cases where version_id = ? and n >= ? order by n limit ?",
                row -> new Input(row.text("id"), Values.parse(row.text("input"))),
                version.id(),
                start,
                Pinned.atOnce(version.largest(), 5_000));

        int end = start + cases.size();
        return new Manifest(
                Pin.of(tx, caller, version),
                version.inputHash(),
                version.cases(),
                cases,
                end < version.cases() ? end : null);
    }

    private static Case shown(Row row, boolean reveals) throws SQLException {
        boolean held = row.flag("held_out");
        boolean open = !held || reveals;
        String expected = open ? row.textOrNull("expected") : null;
        List<String> tags = open ? row.jsonList("tags", String.class) : List.of();
        return new Case(
                row.text("id"),
                Values.cut(row.text("input"), 4 * Values.SHOWN),
                expected == null ? null : Values.cut(expected, 4 * Values.SHOWN),
                tags.isEmpty() ? null : tags,
                held ? true : null);
    }
}
