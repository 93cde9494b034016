package dev.ropewalk.evals.judging;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Settings;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.store.Tx;
import java.net.URI;
import java.net.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** The model that judges a project's {@code model} Rubrics. */
public final class JudgeSettings {
    /** The API that an endpoint speaks. */
    public enum Api {
        OPENAI,
        ANTHROPIC
    }

    /** How the reply's form is asked for, since compatible servers differ. */
    public enum SchemaMode {
        JSON_SCHEMA,
        JSON_OBJECT,
        NONE
    }

    /** What an OpenAI-compatible server calls the limit. */
    public enum LimitName {
        MAX_COMPLETION_TOKENS,
        MAX_TOKENS
    }

    /** A judge. */
    public record Judge(
            Api api,

            @Arg(
                    value = "An http or https address with no password, such as `https://api.openai.com/v1`.",
                    max = 500,
                    pattern = "https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?(\\?[\\w=&.-]*)?")
            String url,

            String model,

            @Arg(
                    value =
                            "The name of a variable of the hub's that begins with `ROPEWALK_JUDGE_` and holds the API key.",
                    pattern = "ROPEWALK_JUDGE_\\w+")
            @Nullable
            String keyEnv,

            @Arg(value = "For each reply, reasoning included; 4,096 unless given.", min = 16, max = 200_000) @Nullable
            Integer maxTokens,

            @Nullable LimitName limitName,
            @Nullable SchemaMode schemaMode,

            @Arg(value = "Requests at once for each Run; 4 unless given.", min = 1, max = 32) @Nullable
            Integer concurrency,

            @Arg("The price of a million input tokens.") @Nullable
            Double inputPrice,

            @Arg("The price of a million output tokens.") @Nullable
            Double outputPrice) {}

    /** The judge, if one is set. */
    public record Current(
            @Nullable Judge judge,

            @Arg("Set if this node's environment has no key in `key_env`.") @Nullable
            Boolean keyMissing) {
        static Current of(@Nullable Judge judge) {
            return new Current(
                    judge, (judge != null && judge.keyEnv() != null && ModelJudge.key(judge) == null) ? true : null);
        }
    }

    @Op(
            name = "judge.configure",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Sets the model that judges `model` Rubrics from now on.")
    public Current configure(Tx tx, Caller caller, Judge judge) {
        try {
            var _ = HttpRequest.newBuilder(URI.create(judge.url()));
        } catch (IllegalArgumentException _) {
            throw Problem.invalidField("url", "is not an address", "Write it as `https://api.openai.com/v1`.");
        }
        Settings.put(tx, caller.projectId(), "judge", judge);
        return Current.of(judge);
    }

    @Op(name = "judge.get", kind = QUERY, scope = Scope.ADMIN, doc = "The model that judges `model` Rubrics.")
    public Current get(Tx tx, Caller caller, Nothing request) {
        return Current.of(
                Settings.get(tx, caller.projectId(), "judge", Judge.class).orElse(null));
    }

    public static void requireIfNeeded(Tx tx, long project, Pinned version) {
        if (!Judging.forModel(version).isEmpty()) {
            var _ = require(tx, project);
        }
    }

    static Judge require(Tx tx, long project) {
        return Settings.get(tx, project, "judge", Judge.class)
                .orElseThrow(
                        () -> Problem.conflict(
                                "no_judge",
                                "This Version has a `model` Rubric, and the project has no judge.",
                                "Ask an admin to set one in the Inspector (under Benchmarks) or with `judge.configure`, then try again."));
    }
}
