package dev.ropewalk.testing;

import dev.ropewalk.core.Json;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;

/** Bare MCP requests, for what an SDK would hide. */
public record Mcp(Api api, String path) {
    public static Mcp of(Api api) {
        return new Mcp(api, "/v1/projects/" + api.project() + "/mcp");
    }

    public Mcp with(String query) {
        return new Mcp(api, path + "?" + query);
    }

    /** Headers are given as name, value. */
    public HttpResponse<String> post(String body, String... headers) {
        HttpRequest.Builder request = api.request(path).POST(HttpRequest.BodyPublishers.ofString(body));
        return Api.send(headers.length == 0 ? request : request.headers(headers));
    }

    /** The whole JSON-RPC reply to a legacy request. */
    public JsonNode request(String method, Object... params) {
        return Json.MAPPER.readTree(
                post(Api.object("jsonrpc", "2.0", "id", 1, "method", method, "params", Api.object(params))
                                .toString())
                        .body());
    }

    public JsonNode tools() {
        return request("tools/list").at("/result/tools");
    }

    /** A tool's result, with its {@code content} and {@code isError}. */
    public JsonNode call(String tool, Object... arguments) {
        return request("tools/call", "name", tool, "arguments", Api.object(arguments))
                .path("result");
    }

    /** The text that a model is shown. */
    public String text(String tool, Object... arguments) {
        return call(tool, arguments).at("/content/0/text").asString();
    }
}
