package dev.ropewalk.server;

import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Surface;
import dev.ropewalk.evals.Uploads;
import io.javalin.config.RoutesConfig;
import java.util.Map;

/** Takes the pieces of files that are too large for a JSON request. */
final class UploadEndpoint {
    private static final Map<String, Scope> KINDS = Map.of(
            "cases", Scope.WORK_PLAN, "results", Scope.EXTERNAL_AGENTS_WRITE, "harness", Scope.EXTERNAL_AGENTS_WRITE);

    private final HubDispatcher dispatcher;
    private final Uploads uploads;

    UploadEndpoint(HubDispatcher dispatcher, Uploads uploads) {
        this.dispatcher = dispatcher;
        this.uploads = uploads;
    }

    void route(RoutesConfig routes) {
        KINDS.forEach((kind, scope) -> routes.post("/v1/projects/{project}/uploads/" + kind, ctx -> {
            var entry =
                    new Dispatcher.Entry(Http.bearer(ctx), ctx.pathParam("project"), Surface.REST, Http.traceId(ctx));
            Uploads.Stored stored = dispatcher.stream(
                    entry,
                    kind + ".upload",
                    scope,
                    steps -> uploads.add(steps, Io.unchecked(ctx.req()::getInputStream)));
            Http.json(ctx, 200, Json.bytes(stored));
        }));
    }
}
