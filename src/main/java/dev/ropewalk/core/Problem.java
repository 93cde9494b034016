package dev.ropewalk.core;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A refusal that names its cause and the next step. Throwing one undoes the command in hand. */
public final class Problem extends RuntimeException {
    private final int status;
    private final String code;
    private final String message;
    private final String next;
    private final Map<String, Object> details = new LinkedHashMap<>();

    public Problem(int status, String code, String message, String next) {
        // Refusals are ordinary answers, so they do not pay for a stack trace.
        super(message, null, false, false);
        this.status = status;
        this.code = code;
        this.message = message;
        this.next = next;
    }

    public static Problem invalid(String message, String next) {
        return new Problem(400, "invalid_request", message, next);
    }

    /** An invalid argument; {@code fault} goes on from the field's name, as in "must be a number". */
    public static Problem invalidField(String field, String fault, String next) {
        return invalid("`" + field + "` " + fault + ".", next).with("field", field);
    }

    public static Problem unauthorized(String message) {
        return new Problem(
                401,
                "unauthorized",
                message,
                "Send a valid credential as `Authorization: Bearer …`. An admin can mint or replace a key.");
    }

    public static Problem forbidden(String message, String next) {
        return new Problem(403, "forbidden", message, next);
    }

    public static Problem lacksScope(String action, List<Scope> anyOf) {
        String needed = anyOf.stream().map(Scope::text).collect(Collectors.joining(" or "));
        return forbidden(
                        "To " + action + ", a credential needs the scope " + needed + ".",
                        "Ask an admin for a key with that scope and a role that allows it.")
                .with("scopes", anyOf);
    }

    /** Also the answer for what exists but is hidden from the caller. */
    public static Problem notFound(String kind, String name, String next) {
        return new Problem(404, "not_found", "There is no " + kind + " " + Texts.quote(name) + ".", next);
    }

    public static Problem conflict(String code, String message, String next) {
        return new Problem(409, code, message, next);
    }

    public static Problem tooLarge(String message, String next) {
        return new Problem(413, "too_large", message, next);
    }

    public static Problem rateLimited(String message, String next) {
        return new Problem(429, "rate_limited", message, next);
    }

    public static Problem unavailable(String message) {
        return new Problem(503, "unavailable", message, "Try again shortly; send a command with the same request_id.");
    }

    public static Problem deadlineExceeded(String next) {
        return new Problem(
                504, "deadline_exceeded", "The call took more than " + Limits.CALL.toSeconds() + " seconds.", next);
    }

    /** Adds a detail, unless its value is absent. */
    public Problem with(String name, @Nullable Object value) {
        if (value != null) {
            details.put(name, value);
        }
        return this;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return message;
    }

    public String next() {
        return next;
    }

    public Map<String, Object> details() {
        return details;
    }

    /** The error as every surface sends it. */
    public ObjectNode toJson(String requestId) {
        ObjectNode reply = Json.object();
        reply.putObject("error")
                .put("code", code)
                .put("message", message)
                .put("next", next)
                .put("request_id", requestId)
                .set("details", Json.tree(details));
        return reply;
    }
}
