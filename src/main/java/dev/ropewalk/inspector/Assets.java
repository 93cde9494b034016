package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Problem;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The stylesheet and scripts, all from the jar. */
final class Assets {
    private static final String WEBJARS = "/META-INF/resources/webjars/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "htmx.js", WEBJARS + "htmx.org/2.0.11/dist/htmx.min.js",
            "dagre.js", WEBJARS + "dagre/0.8.4/dist/dagre.min.js",
            "highlight.js", WEBJARS + "highlightjs/11.11.1/highlight.min.js");
    private static final Map<String, String> TYPES =
            Map.of("css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
    private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(css|js|svg)");

    private record Asset(String text, String tag) {}

    private final Map<String, Asset> loaded = new ConcurrentHashMap<>();

    void serve(Context ctx) {
        String name = ctx.pathParam("name");
        Matcher kind = NAME.matcher(name);
        if (!kind.matches()) {
            throw missing(name);
        }
        Asset asset = loaded.computeIfAbsent(name, Assets::read);
        ctx.header("Cache-Control", "no-cache").header("ETag", asset.tag()).header("X-Content-Type-Options", "nosniff");
        if (asset.tag().equals(ctx.header("If-None-Match"))) {
            ctx.status(304);
        } else {
            ctx.contentType(TYPES.get(kind.group(1)) + "; charset=utf-8")
                    .result(asset.text().getBytes(UTF_8));
        }
    }

    private static Asset read(String name) {
        try (InputStream in = Assets.class.getResourceAsStream(LIBRARIES.getOrDefault(name, "/inspector/" + name))) {
            if (in == null) {
                throw missing(name);
            }
            byte[] bytes = in.readAllBytes();
            return new Asset(
                    new String(bytes, UTF_8), '"' + Hashes.sha256(bytes).substring(0, 16) + '"');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Problem missing(String name) {
        return Problem.notFound("asset", name, "Load the page again.");
    }
}
