package dev.ropewalk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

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
        // With no project named, the hub takes the credential's only one, which saves asking it first.
        String place = project == null && target.organization() == null ? "/v1" : projectPath();
        return post(place + "/" + segment(operation), arguments);
    }

    public <T> T call(String operation, Object arguments, Class<T> output) {
        return Json.MAPPER.treeToValue(call(operation, arguments), output);
    }

    /** Follows a list to its end, and returns its items under the field's name. */
    public JsonNode callAllPages(String operation, ObjectNode arguments, String field) {
        ObjectNode all = Json.object();
        ObjectNode request = arguments.deepCopy().put("limit", Limits.LARGEST_PAGE);
        do {
            JsonNode page = call(operation, request);
            page.path(field).forEach(all.withArrayProperty(field)::add);
            request.put("cursor", page.path("next_cursor").stringValue(null));
        } while (request.hasNonNull("cursor"));
        return all;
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

    public String gitUrl() {
        return target.base().at(projectPath() + "/git").toString();
    }

    /** The environment in which git sends the credential to {@link #gitUrl}, and nowhere else. */
    public Map<String, String> gitVariables() {
        return Map.of(
                "GIT_TERMINAL_PROMPT", "0",
                "GIT_CONFIG_COUNT", "2",
                "GIT_CONFIG_KEY_0", "http." + gitUrl() + ".extraHeader",
                "GIT_CONFIG_VALUE_0",
                        "Authorization: Bearer " + target.credential().bearer(),
                "GIT_CONFIG_KEY_1", "http.followRedirects",
                "GIT_CONFIG_VALUE_1", "false");
    }

    /** Where MCP is served. If no project is named, the tools take one as an argument. */
    public String mcpPath() {
        return mcpPath(project);
    }

    public static String mcpPath(@Nullable String project) {
        return (project == null ? "" : "/v1/projects/" + segment(project)) + "/mcp";
    }

    /** What {@code whoami} says of the project: its key and organization, and the caller's role and scopes. */
    public JsonNode membership() {
        return callHub("whoami", Map.of())
                .path("projects")
                .valueStream()
                .filter(each -> isProject(each, project()))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("project", project(), "`ropewalk project list` shows yours."));
    }

    public static boolean isProject(JsonNode project, String keyOrId) {
        return keyOrId.equals(project.path("key").asString())
                || keyOrId.equals(project.path("id").asString());
    }

    /** Sends a request that is safe to repeat, and returns the hub's last word on it, whatever the status. */
    public Http.Reply exchange(String path, Map<String, String> headers, byte @Nullable [] body) {
        return new Retries(target, timeout).send(path, headers, body);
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
        if (error.at("/details/projects").isArray()) {
            return whichProject(error.at("/details/projects")
                    .valueStream()
                    .map(JsonNode::asString)
                    .toList());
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
                tree.hasNonNull("request_id") ? Map.of() : Map.of(Retries.REQUEST_ID, Ids.next("cli"));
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
                .filter(each -> target.organization() == null
                        || target.organization()
                                .equals(each.path("organization").asString()))
                .map(each -> each.path("key").asString())
                .toList();
        if (keys.size() != 1) {
            throw whichProject(keys);
        }
        return keys.getFirst();
    }

    private static Problem whichProject(List<String> keys) {
        return keys.isEmpty()
                ? Failures.misconfigured(
                        "This credential reaches no project here.", "`ropewalk status` shows what it reaches.")
                : Failures.misconfigured(
                        "This credential reaches " + String.join(", ", keys) + ".",
                        "Name one with --project or ROPEWALK_PROJECT.");
    }

    private static String segment(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
