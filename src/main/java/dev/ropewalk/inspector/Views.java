package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.Map;

/** Draws the templates under src/main/jte, which escape whatever they are given. */
final class Views {
    static final String POLICY_HEADER = "Content-Security-Policy";
    static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; frame-ancestors 'none'; form-action 'self'";

    private final TemplateEngine engine =
            TemplateEngine.createPrecompiled(null, ContentType.Html, null, "dev.ropewalk.inspector.templates");

    void page(Context ctx, Frame frame, String template, Object page) {
        send(ctx, draw("layout", frame, draw(template, frame, page)));
    }

    void fragment(Context ctx, Frame frame, String template, Object page) {
        send(ctx, draw(template, frame, page));
    }

    private String draw(String template, Frame frame, Object page) {
        StringOutput html = new StringOutput();
        engine.render(template + ".jte", Map.of("f", frame, "page", page), html);
        return html.toString();
    }

    private static void send(Context ctx, String html) {
        if (!ctx.res().containsHeader(POLICY_HEADER)) {
            ctx.header(POLICY_HEADER, POLICY);
        }
        ctx.header("Cache-Control", "no-store")
                .header("Referrer-Policy", "same-origin")
                .header("X-Content-Type-Options", "nosniff")
                .contentType("text/html; charset=utf-8")
                .result(html.getBytes(UTF_8));
    }
}
