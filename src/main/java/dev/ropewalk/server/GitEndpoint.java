package dev.ropewalk.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.code.intake.GitProtocol;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Surface;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Git's smart HTTP. */
final class GitEndpoint {
    private static final String BASE = "/v1/projects/{project}/git";
    private static final String UPLOAD = "git-upload-pack";
    private static final String RECEIVE = "git-receive-pack";
    private static final String BASIC = "Basic ";
    private static final int LONGEST_FETCH_REQUEST = 16 << 20;

    private final HubDispatcher dispatcher;
    private final GitProtocol git;

    GitEndpoint(HubDispatcher dispatcher, GitProtocol git) {
        this.dispatcher = dispatcher;
        this.git = git;
    }

    void route(RoutesConfig routes) {
        routes.get(BASE + "/info/refs", ctx -> serve(ctx, RECEIVE.equals(ctx.queryParam("service")), true));
        routes.post(BASE + "/" + UPLOAD, ctx -> serve(ctx, false, false));
        routes.post(BASE + "/" + RECEIVE, ctx -> serve(ctx, true, false));
    }

    private void serve(Context ctx, boolean push, boolean listing) throws IOException {
        var entry = new Dispatcher.Entry(secret(ctx), ctx.pathParam("project"), Surface.GIT, Http.traceId(ctx));
        InputStream body = ctx.req().getInputStream();
        OutputStream out = ctx.res().getOutputStream();
        try {
            dispatcher.stream(
                    entry, push ? "git.push" : "git.fetch", push ? Scope.CODE_WRITE : Scope.CODE_READ, steps -> {
                        ctx.contentType("application/x-" + (push ? RECEIVE : UPLOAD)
                                + (listing ? "-advertisement" : "-result"));
                        ctx.header("Cache-Control", "no-store");
                        if (push) {
                            git.receive(steps, listing ? null : body, out);
                        } else {
                            git.upload(
                                    steps, ctx.header("Git-Protocol"), listing ? null : fetchRequest(ctx, body), out);
                        }
                        return true;
                    });
        } catch (Problem refusal) {
            if (!ctx.res().isCommitted()) {
                // Git shows plain text to its user, and asks for a password only when offered Basic.
                ctx.status(refusal.status()).contentType("text/plain; charset=utf-8");
                if (refusal.status() == 401) {
                    ctx.header("WWW-Authenticate", "Basic realm=\"Ropewalk\"");
                }
                out.write((refusal.code() + ": " + refusal.getMessage() + " " + refusal.next() + "\n").getBytes(UTF_8));
            } else if (push) {
                discard(body);
            }
        }
    }

    /** Git reads no refusal until it has sent its whole pack. */
    private static void discard(InputStream body) {
        try {
            body.skipNBytes(4 * CodeLimits.PACK_BYTES);
        } catch (IOException _) {
            // That was all of it, or the client has left.
        }
    }

    private static InputStream fetchRequest(Context ctx, InputStream body) {
        try {
            byte[] request = ("gzip".equals(ctx.header("Content-Encoding")) ? new GZIPInputStream(body) : body)
                    .readNBytes(LONGEST_FETCH_REQUEST + 1);
            if (request.length > LONGEST_FETCH_REQUEST) {
                throw Problem.tooLarge("A fetch's request is at most 16 MiB.", "Fetch fewer refs at a time.");
            }
            return new ByteArrayInputStream(request);
        } catch (IOException e) {
            throw Problem.invalid("The request's body is damaged or broke off.", "Send it again.");
        }
    }

    private static @Nullable String secret(Context ctx) {
        String header = requireNonNullElse(ctx.header("Authorization"), "");
        if (!header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return Http.bearer(ctx);
        }
        try {
            String pair = new String(
                    Base64.getDecoder().decode(header.substring(BASIC.length()).strip()), UTF_8);
            return pair.substring(pair.indexOf(':') + 1);
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }
}
