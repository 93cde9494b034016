package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Problem;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.function.Consumer;

/** Where pages are declared. It checks each form's token, and turns a refusal into something that a person can read. */
public final class Pages {
    private final RoutesConfig routes;
    private final Dispatcher dispatcher;
    private final Cookies cookies;
    private final Views views = new Views();

    Pages(RoutesConfig routes, Dispatcher dispatcher, Cookies cookies) {
        this.routes = routes;
        this.dispatcher = dispatcher;
        this.cookies = cookies;
    }

    /** A page of a project; {@code path} follows {@code /p/{project}}. */
    public void get(String path, Consumer<Visit> page) {
        getOutside("/p/{project}" + path, page);
    }

    /** A form of a project, for what {@link Commands} cannot do. */
    public void post(String path, Consumer<Visit> action) {
        postOutside("/p/{project}" + path, action);
    }

    void getOutside(String path, Consumer<Visit> page) {
        routes.get(path, ctx -> serve(ctx, page));
    }

    void postOutside(String path, Consumer<Visit> action) {
        postBeforeSignin(path, visit -> {
            var _ = visit.self();
            if (!MessageDigest.isEqual(
                    visit.csrf().getBytes(UTF_8), visit.form("csrf").getBytes(UTF_8))) {
                throw Problem.forbidden(
                        "This form is from another sign-in or another site.",
                        "Copy what you typed, and load the page again.");
            }
            action.accept(visit);
        });
    }

    /** There is no token yet; the check of {@code Origin} keeps other sites out. */
    void postBeforeSignin(String path, Consumer<Visit> action) {
        routes.post(path, ctx -> serve(ctx, action));
    }

    private void serve(Context ctx, Consumer<Visit> handler) {
        Visit visit = new Visit(ctx, dispatcher, views, cookies.get(ctx, Cookies.SESSION));
        try {
            handler.accept(visit);
        } catch (Problem problem) {
            refuse(visit, problem);
        }
    }

    private void refuse(Visit visit, Problem problem) {
        Context ctx = visit.ctx;
        boolean isForm = ctx.method().equals(HandlerType.POST);
        if (visit.isPartial() && isForm) {
            // The form stays as it was typed, and shows this beneath itself.
            Problem shown = problem.status() == 401
                    ? Problem.forbidden("You are signed out.", "Sign in again in another tab, then reload.")
                    : problem;
            ctx.header("X-Revision", String.valueOf(problem.details().getOrDefault("revision", "")));
            views.fragment(
                    ctx.header("X-Refused", problem.code()),
                    new Frame(null, null, "", "", "", null),
                    "parts/refusal",
                    shown);
        } else if (problem.status() == 401 && !visit.isPartial()) {
            if (!isForm) {
                String here = ctx.path() + (ctx.queryString() == null ? "" : "?" + ctx.queryString());
                cookies.set(
                        ctx,
                        Cookies.NEXT,
                        Base64.getUrlEncoder().encodeToString(here.getBytes(UTF_8)),
                        Duration.ofMinutes(30));
            }
            visit.redirect("/signin");
        } else {
            ctx.status(problem.status());
            visit.showToAnybody("-", "Cannot show that", "problem", problem);
        }
    }
}
