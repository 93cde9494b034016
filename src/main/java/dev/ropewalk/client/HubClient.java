package dev.ropewalk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Calls a hub's operations. Each call carries one request id through all its retries, so a command happens once. */
public final class HubClient {
    private final Target target;
    private final Duration timeout;
    private volatile @Nullable String project;

    /** @param timeout the longest that one call may take, retries included */
    public HubClient(Target target, Duration timeout) {
        this.target = target;
        this.timeout = timeout;
        this.project = target.project();
    }

    public Target target() {
        return target;
    }

    /** Calls an operation of the project. The arguments are a record, a map or JSON; a refusal is a {@link Problem}. */
    public JsonNode call(String operation, Object arguments) {
        return post(projectPath() + "/" + segment(operation), arguments);
    }

    public <T> T call(String operation, Object arguments, Class<T> output) {
        return Json.MAPPER.treeToValue(call(operation, arguments), output);
    }

    /** Calls an operation that belongs to the hub and not to one project. */
    public JsonNode callHub(String operation, Object arguments) {
        return post("/v1/" + segment(operation), arguments);
    }

    /** The project's key or id: the one that was named, or else the only one that the credential reaches. */
    public String project() {
        String known = project;
        if (known == null) {
            known = onlyProject();
            project = known;
        }
        return known;
    }

    /** Where the project's operations are, from the hub's root. */
    public String projectPath() {
        return "/v1/projects/" + segment(project());
    }

    /** Sends a request that is safe to repeat, and returns the hub's last word on it, whatever the status. */
    public Http.Reply exchange(String path, Map<String, String> headers, byte @Nullable [] body) {
        return new Attempts(target, timeout).send(path, headers, body);
    }

    /** The refusal that a failed reply holds. */
    public Problem problem(Http.Reply reply) {
        JsonNode error = reply.json().path("error");
        if (!error.path("next").isString()) {
            return new Problem(
                    reply.status(),
                    "unexpected_reply",
                    target.base() + " answered HTTP " + reply.status() + ", and not as a Ropewalk hub does.",
                    "Check the hub's address (http or https) and any proxy in front of it.");
        }
        String message = error.path("message").asString();
        var problem = new Problem(
                reply.status(),
                error.path("code").asString(),
                reply.status() == 401
                        ? message + " It came from " + target.credential().source() + "."
                        : message,
                error.path("next").asString());
        error.path("details").forEachEntry(problem::with);
        return problem;
    }

    private JsonNode post(String path, Object arguments) {
        JsonNode tree = Json.tree(arguments);
        Map<String, String> headers =
                tree.hasNonNull("request_id") ? Map.of() : Map.of(Attempts.REQUEST_ID, Ids.next("cli"));
        Http.Reply reply = exchange(path, headers, Json.bytes(tree));
        JsonNode result = reply.json();
        if (!reply.succeeded() || !result.isObject()) {
            throw problem(reply);
        }
        return result;
    }

    private String onlyProject() {
        List<String> keys = callHub("whoami", Map.of())
                .path("projects")
                .valueStream()
                .map(each -> each.path("key").asString())
                .toList();
        if (keys.size() != 1) {
            throw Failures.misconfigured(
                    "This credential reaches " + (keys.isEmpty() ? "no project" : String.join(", ", keys)) + ".",
                    keys.isEmpty()
                            ? "Ask an admin to add you to one."
                            : "Name one with --project or ROPEWALK_PROJECT.");
        }
        return keys.getFirst();
    }

    private static String segment(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
