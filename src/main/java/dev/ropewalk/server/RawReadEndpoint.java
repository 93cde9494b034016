package dev.ropewalk.server;

import dev.ropewalk.code.read.Reads;
import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Surface;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Optional;

/** A file's exact bytes, sent so that no browser would run them. */
final class RawReadEndpoint {
    private final HubDispatcher dispatcher;
    private final Reads reads;

    RawReadEndpoint(HubDispatcher dispatcher, Reads reads) {
        this.dispatcher = dispatcher;
        this.reads = reads;
    }

    void route(RoutesConfig routes) {
        routes.get("/v1/projects/{project}/read/<path>", this::read);
    }

    private void read(Context ctx) {
        var entry = new Dispatcher.Entry(Http.bearer(ctx), ctx.pathParam("project"), Surface.REST, Http.traceId(ctx));
        String ref = Optional.ofNullable(ctx.queryParam("ref"))
                .filter(name -> !name.isEmpty())
                .orElse(null);
        dispatcher.stream(
                entry,
                "file.download",
                Scope.CODE_READ,
                steps -> reads.copy(steps, ref, ctx.pathParam("path"), (commit, size) -> {
                    ctx.contentType("application/octet-stream")
                            .header("Content-Disposition", "attachment")
                            .header("X-Content-Type-Options", "nosniff")
                            .header("Content-Security-Policy", "sandbox; default-src 'none'")
                            .header("Cache-Control", "no-store")
                            .header("X-Ropewalk-Commit", commit);
                    ctx.res().setContentLengthLong(size);
                    return Io.unchecked(ctx.res()::getOutputStream);
                }));
    }
}
