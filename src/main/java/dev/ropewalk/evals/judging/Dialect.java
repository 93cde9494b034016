package dev.ropewalk.evals.judging;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.evals.rubrics.Judgment;
import dev.ropewalk.evals.rubrics.Result;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** How a judge's API is asked, and how it answers. */
record Dialect(JudgeSettings.Judge judge) {
    private static final String SCHEMA = """
            {"type": "object", "additionalProperties": false, "required": ["explanation", "verdict"], "properties": {
              "explanation": {"type": "string"}, "verdict": {"type": "string", "enum": ["pass", "fail"]}}}""";
    private static final Pattern FENCED = Pattern.compile("(?s)```(?:json)?(.*)```");

    private boolean isAnthropic() {
        return judge.api() == JudgeSettings.Api.ANTHROPIC;
    }

    HttpRequest.Builder request(Question question, @Nullable String key) {
        URI base = URI.create(judge.url());
        String path = base.getRawPath().replaceFirst("/+$", "");
        String tail = isAnthropic() ? "/messages" : "/chat/completions";
        path = path.endsWith(tail) ? path : (path.isEmpty() ? "/v1" : path) + tail;
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        base.resolve(path + (base.getRawQuery() == null ? "" : "?" + base.getRawQuery())))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body(question))));
        if (isAnthropic()) {
            request.header("anthropic-version", "2023-06-01");
        }
        return key == null
                ? request
                : isAnthropic() ? request.header("x-api-key", key) : request.header("Authorization", "Bearer " + key);
    }

    /** It has no temperature, which newer models refuse. */
    private ObjectNode body(Question question) {
        int limit = requireNonNullElse(judge.maxTokens(), 4_096);
        JudgeSettings.SchemaMode mode = requireNonNullElse(judge.schemaMode(), JudgeSettings.SchemaMode.JSON_SCHEMA);
        ObjectNode body = Json.object().put("model", judge.model());
        ArrayNode messages = body.putArray("messages");
        if (isAnthropic()) {
            body.put("max_tokens", limit).put("system", question.system());
            if (mode == JudgeSettings.SchemaMode.JSON_SCHEMA) {
                body.putObject("output_config")
                        .putObject("format")
                        .put("type", "json_schema")
                        .set("schema", Values.parse(SCHEMA));
            }
        } else {
            body.put(
                    judge.limitName() == JudgeSettings.LimitName.MAX_TOKENS ? "max_tokens" : "max_completion_tokens",
                    limit);
            messages.addObject().put("role", "system").put("content", question.system());
            if (mode == JudgeSettings.SchemaMode.JSON_SCHEMA) {
                body.putObject("response_format")
                        .put("type", "json_schema")
                        .putObject("json_schema")
                        .put("name", "judgment")
                        .put("strict", true)
                        .set("schema", Values.parse(SCHEMA));
            } else if (mode == JudgeSettings.SchemaMode.JSON_OBJECT) {
                body.putObject("response_format").put("type", "json_object");
            }
        }
        messages.addObject().put("role", "user").put("content", question.user());
        return body;
    }

    /** Whether a 429 means that the money has run out, which waiting does not mend. */
    static boolean isOutOfFunds(JsonNode reply) {
        return reply.at("/error/type").stringValue("").equals("insufficient_quota")
                || reply.at("/error/details/error_code").stringValue("").equals("enforced_spend_limit_reached");
    }

    Judgment read(JsonNode reply) {
        JsonNode message = reply.at("/choices/0/message");
        String stop =
                (isAnthropic() ? reply.path("stop_reason") : reply.at("/choices/0/finish_reason")).stringValue("");
        String text = isAnthropic()
                ? reply.path("content")
                        .valueStream()
                        .filter(block -> block.path("type").stringValue("").equals("text"))
                        .map(block -> block.path("text").stringValue(""))
                        .collect(Collectors.joining())
                : message.path("content").stringValue("");
        Judgment said = switch (message.path("refusal").stringValue("").isEmpty() ? stop : "refusal") {
            case "stop", "end_turn" -> verdict(text.strip());
            case "length", "max_tokens", "model_context_window_exceeded" ->
                Judgment.of(Result.ERROR, "The judge's reply was cut off at its token limit (" + stop + ").");
            case "refusal", "content_filter" -> Judgment.of(Result.ERROR, "The judge refused to answer.");
            default ->
                Judgment.of(
                        Result.ERROR,
                        "The judge's reply is not a finished answer; its stop reason is " + Texts.quote(stop) + ".");
        };
        return new Judgment(
                said.result(),
                said.reason(),
                Texts.cut(Values.note(reply.path("model").stringValue(judge.model())), 200),
                cost(reply.path("usage")));
    }

    /** Only a reply that is one JSON object counts: a verdict in the midst of prose may be quoted from the output. */
    private static Judgment verdict(String text) {
        Matcher fenced = FENCED.matcher(text);
        try {
            JsonNode answer = Values.parse(fenced.matches() ? fenced.group(1) : text);
            String explanation = answer.path("explanation").stringValue("");
            return switch (answer.path("verdict").stringValue("").strip().toLowerCase(Locale.ROOT)) {
                case "pass" -> Judgment.of(Result.PASS, explanation);
                case "fail" -> Judgment.of(Result.FAIL, explanation);
                default -> Judgment.of(Result.ERROR, "The judge's reply has no verdict of pass or fail.");
            };
        } catch (JacksonException _) {
            return Judgment.of(Result.ERROR, "The judge's reply is not JSON, or is cut off: " + Texts.quote(text));
        }
    }

    private @Nullable Double cost(JsonNode usage) {
        if (judge.inputPrice() == null && judge.outputPrice() == null) {
            return null;
        }
        return (usage.path(isAnthropic() ? "input_tokens" : "prompt_tokens").asDouble(0)
                                * requireNonNullElse(judge.inputPrice(), 0.0)
                        + usage.path(isAnthropic() ? "output_tokens" : "completion_tokens")
                                        .asDouble(0)
                                * requireNonNullElse(judge.outputPrice(), 0.0))
                / 1e6;
    }
}
