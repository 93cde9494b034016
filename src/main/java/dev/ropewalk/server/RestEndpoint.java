package dev.ropewalk.server;

import dev.ropewalk.core.Arguments;
import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Surface;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Operations as {@code POST /v1/…}: JSON arguments in, the result out. */
final class RestEndpoint {
    private final HubDispatcher dispatcher;
    private final Registry registry;

    RestEndpoint(HubDispatcher dispatcher, Registry registry) {
        this.dispatcher = dispatcher;
        this.registry = registry;
    }

    void route(RoutesConfig routes) {
        routes.post("/v1/projects/{project}/{operation}", ctx -> call(ctx, ctx.pathParam("project")));
        routes.post("/v1/{operation}", ctx -> call(ctx, null));
    }

    private void call(Context ctx, @Nullable String project) {
        var entry = new Dispatcher.Entry(Http.bearer(ctx), project, Surface.REST, Http.traceId(ctx));
        String name = ctx.pathParam("operation");
        Optional<Operation> operation = registry.find(name).map(Registry.Entry::operation);
        JsonNode arguments;
        try {
            byte[] body = Http.body(ctx);
            arguments = body.length == 0 ? Json.object() : Json.parseRequest(body);
        } catch (Problem unreadable) {
            throw dispatcher.refusal(entry, operation.map(Operation::name).orElse("unknown"), unreadable);
        }
        String key = ctx.header("Idempotency-Key");
        if (key != null
                && operation.filter(Operation::isCommand).isPresent()
                && arguments instanceof ObjectNode object
                && (!object.has(Operation.REQUEST_ID) || Arguments.isAbsent(object.get(Operation.REQUEST_ID)))) {
            object.put(Operation.REQUEST_ID, key);
        }
        Http.json(ctx, 200, Json.bytes(dispatcher.call(new Dispatcher.Call(entry, name, arguments))));
    }
}
