package dev.ropewalk.runner.hosts;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Texts;
import dev.ropewalk.runner.process.Transcript;
import dev.ropewalk.teams.attempts.Attempt;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What an agent's output has told so far. */
public final class Reading {
    private static final int DETAIL = 1_500;
    private static final Pattern QUOTA = Pattern.compile(
            "(?i)rate.?limit|usage limit|hit your .{0,20}limit|quota|credit balance|overloaded|resource.exhausted|too many requests|\\b(429|529)\\b");

    /** {@code EX_TEMPFAIL}, by which any command can say that its provider turned it away. */
    private static final int TRY_LATER = 75;

    private final AgentHost host;
    private final Transcript transcript;
    private Attempt.Usage usage = new Attempt.Usage(null, null, null);
    private volatile boolean finished;
    private volatile String error = "";

    public Reading(AgentHost host, Transcript transcript) {
        this.host = host;
        this.transcript = transcript;
    }

    public void line(String line) {
        if (!(host instanceof AnyCommand) && line.startsWith("{")) {
            try {
                host.read(Json.MAPPER.readTree(line), this);
                return;
            } catch (JacksonException _) {
                // It was cut for its length, or is not what this host used to print.
            }
        }
        transcript.add(line);
    }

    public synchronized Attempt.Usage usage() {
        return usage;
    }

    /** Whether it has printed its result, and so has nothing left to do but exit. */
    public boolean isFinished() {
        return finished;
    }

    public boolean hasFailed() {
        return !error.isEmpty();
    }

    public boolean hitQuota(int exitCode) {
        return exitCode == TRY_LATER || QUOTA.matcher(error).find();
    }

    void say(JsonNode text) {
        if (!plain(text).isBlank()) {
            transcript.add(plain(text));
        }
    }

    void call(String tool, JsonNode input) {
        transcript.add("> " + tool + " " + brief(input));
    }

    void answer(JsonNode output) {
        transcript.add("< " + brief(output));
    }

    void fail(JsonNode cause) {
        error = "Error: " + plain(cause);
        transcript.add(error);
    }

    void finish() {
        finished = true;
    }

    synchronized void use(long input, long output, JsonNode cost) {
        usage = new Attempt.Usage(
                requireNonNullElse(usage.inputTokens(), 0L) + Math.max(0, input),
                requireNonNullElse(usage.outputTokens(), 0L) + Math.max(0, output),
                cost.isNumber()
                        ? Double.valueOf(requireNonNullElse(usage.costUsd(), 0.0) + cost.asDouble())
                        : usage.costUsd());
    }

    /** Redacted before it is cut, since half a secret would not be recognized. */
    private String brief(JsonNode value) {
        return Texts.cut(transcript.redacted(plain(value)), DETAIL);
    }

    private static String plain(JsonNode value) {
        return value.isString() ? value.asString() : value.isMissingNode() || value.isNull() ? "" : value.toString();
    }
}
