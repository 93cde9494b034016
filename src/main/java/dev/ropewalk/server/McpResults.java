package dev.ropewalk.server;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.PlainText;
import dev.ropewalk.core.Problem;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** The results of {@code tools/call}. */
final class McpResults {
    private McpResults() {}

    /** The same JSON as text and as structure, since hosts show their model one or the other; or plain text alone. */
    static ObjectNode success(Object result) {
        if (result instanceof PlainText plain) {
            return text(plain.asPlainText());
        }
        String json = Json.text(result);
        return text(json).putRawValue("structuredContent", new RawValue(json));
    }

    /** Text alone: some hosts would check a structure against a schema, and show that complaint in its place. */
    static ObjectNode failure(Problem problem, String traceId) {
        return text(Json.text(problem.toJson(traceId))).put("isError", true);
    }

    private static ObjectNode text(String text) {
        if (text.length() > Limits.LARGEST_REPLY_BYTES) {
            throw Problem.tooLarge("The reply would pass 256 KiB.", "Ask for less, or call the operation over REST.");
        }
        ObjectNode result = Json.object();
        result.putArray("content").addObject().put("type", "text").put("text", text);
        return result;
    }
}
