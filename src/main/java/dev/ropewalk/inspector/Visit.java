package dev.ropewalk.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Whoami;
import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Surface;
import dev.ropewalk.work.overview.Timeline;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One request from a browser. */
public final class Visit {
    final Context ctx;
    private final Dispatcher dispatcher;
    private final Views views;
    private final Dispatcher.Entry entry;
    private Whoami.@Nullable Self self;
    private @Nullable String follows;

    Visit(Context ctx, Dispatcher dispatcher, Views views, @Nullable String cookie) {
        this.ctx = ctx;
        this.dispatcher = dispatcher;
        this.views = views;
        this.entry = new Dispatcher.Entry(
                cookie,
                ctx.pathParamMap().get("project"),
                Surface.INSPECTOR,
                requireNonNullElse(ctx.res().getHeader("X-Request-ID"), ""));
    }

    /** Calls an operation in the page's project. Arguments are name, value; an absent value is left out. */
    public <T> T call(String operation, Class<T> output, @Nullable Object... arguments) {
        return dispatcher.call(entry, operation, Json.fields(arguments), output);
    }

    /** Follows a list to its end. */
    <P, T> List<T> all(String operation, Class<P> output, Function<P, Page<T>> asPage) {
        List<T> all = new ArrayList<>();
        String cursor = null;
        do {
            Page<T> page = asPage.apply(call(operation, output, "limit", Limits.LARGEST_PAGE, "cursor", cursor));
            all.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);
        return all;
    }

    Object call(String operation, ObjectNode arguments) {
        return dispatcher.call(new Dispatcher.Call(entry, operation, arguments));
    }

    /** A query parameter; absent if it is blank. */
    public @Nullable String query(String name) {
        String value = ctx.queryParam(name);
        return value == null || value.isBlank() ? null : value;
    }

    public String path(String name) {
        return ctx.pathParam(name);
    }

    public String form(String name) {
        return requireNonNullElse(ctx.formParam(name), "");
    }

    public Context context() {
        return ctx;
    }

    public Whoami.Self self() {
        if (self == null) {
            self = call("whoami", Whoami.Self.class);
        }
        return self;
    }

    /** Makes the page redraw itself when the ledger changes. Call it before reading, so that no change is missed. */
    public void followLedger() {
        follows = String.valueOf(call("work.watch", Timeline.Latest.class).seq());
    }

    /** Makes the page redraw itself every two seconds. */
    public void followTimer() {
        follows = "timer";
    }

    public Frame frame(String section, String title) {
        String key = entry.project();
        Whoami.Reached project = key == null
                ? null
                : self().projects().stream()
                        .filter(reached ->
                                reached.key().equals(key) || reached.id().equals(key))
                        .findFirst()
                        .orElseThrow(() -> Problem.notFound("project", key, "Choose one of your projects."));
        return new Frame(self(), project, csrf(), section, title, follows);
    }

    /** Answers with a template, whose parameters are {@code f}, the frame, and {@code page}. */
    public void show(String section, String title, String template, Object page) {
        views.page(ctx, frame(section, title), template, page);
    }

    /** The same, without the navigation, for somebody who may not be signed in. */
    void showAlone(String title, String template, Object page) {
        views.page(ctx, new Frame(null, null, csrf(), "", title, null), template, page);
    }

    /** In the navigation for somebody who is signed in, and without it for anybody else. */
    void showToAnybody(String section, String title, String template, Object page) {
        try {
            show(section, title, template, page);
        } catch (Problem outside) {
            showAlone(title, template, page);
        }
    }

    /** Answers a form with a part of a page, or a browser without scripts with that part as a page. */
    public void showResult(String title, String template, Object page) {
        if (isPartial()) {
            views.fragment(ctx, frame("", title), template, page);
        } else {
            show("-", title, template, page);
        }
    }

    /** Sends the browser on, also after a form that was sent by script. */
    public void redirect(String url) {
        if (isPartial()) {
            ctx.header("HX-Redirect", url);
        } else {
            ctx.status(303).header("Location", url);
        }
    }

    boolean isPartial() {
        return ctx.header("HX-Request") != null;
    }

    /** Only a page of this hub can know this, as only the hub can read the cookie. */
    String csrf() {
        return entry.secret() == null ? "" : Hashes.sha256("csrf " + entry.secret());
    }
}
