package dev.ropewalk.server;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Shape;
import dev.ropewalk.core.Shapes;
import dev.ropewalk.core.Version;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The REST surface as an OpenAPI 3.1 document. */
final class OpenApi {
    private record Refusal(Cause error) {}

    private record Cause(String code, String message, String next, String requestId, ObjectNode details) {}

    private OpenApi() {}

    static ObjectNode describe(Registry registry, Addresses addresses) {
        ObjectNode api = Json.object().put("openapi", "3.1.0");
        api.putObject("info").put("title", "Ropewalk").put("version", Version.CURRENT);
        api.putArray("servers").addObject().put("url", addresses.base());
        api.putArray("security").addObject().putArray("bearer");
        ObjectNode components = api.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("bearer")
                .put("type", "http")
                .put("scheme", "bearer");
        content(
                components.putObject("responses").putObject("Refusal").put("description", "A refusal."),
                output(Shapes.of(Refusal.class)));
        ObjectNode paths = api.putObject("paths");
        for (Operation operation : registry.operations()) {
            String prefix = operation.declared().hub() ? "/v1/" : "/v1/projects/{project}/";
            describe(operation, paths.putObject(prefix + operation.name()).putObject("post"));
        }
        return api;
    }

    private static void describe(Operation operation, ObjectNode post) {
        post.put("operationId", operation.name())
                .put("description", operation.declared().doc());
        post.putArray("tags").add(operation.toolset());
        post.set("x-scopes", Json.tree(operation.scopes()));
        if (!operation.declared().hub()) {
            ObjectNode project = post.putArray("parameters").addObject();
            project.put("name", "project")
                    .put("in", "path")
                    .put("required", true)
                    .put("description", "Its key or id.");
            project.putObject("schema").put("type", "string");
        }
        ObjectNode input = Schemas.FULL.of(operation.input()).put("additionalProperties", false);
        if (operation.isCommand()) {
            input.withObjectProperty("properties")
                    .putObject(Operation.REQUEST_ID)
                    .put("type", "string")
                    .put("description", "Makes a repeat of this command return the first result and do nothing.");
        }
        content(post.putObject("requestBody"), input);
        ObjectNode responses = post.putObject("responses");
        content(responses.putObject("200").put("description", "The result."), output(operation.output()));
        responses.putObject("default").put("$ref", "#/components/responses/Refusal");
    }

    /** Limits bind what callers send; a shape's default ones are untrue of replies. */
    private static ObjectNode output(Shape.Struct shape) {
        ObjectNode schema = Schemas.FULL.of(shape);
        removeLimits(schema);
        return schema;
    }

    private static void removeLimits(JsonNode node) {
        if (node instanceof ObjectNode schema) {
            schema.remove(List.of("maxLength", "minimum", "maximum", "maxItems", "maxProperties"));
            schema.path("properties").forEach(OpenApi::removeLimits);
            removeLimits(schema.path("items"));
            removeLimits(schema.path("additionalProperties"));
        }
    }

    private static void content(ObjectNode holder, ObjectNode schema) {
        holder.putObject("content").putObject("application/json").set("schema", schema);
    }
}
