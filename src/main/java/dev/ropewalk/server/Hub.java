package dev.ropewalk.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.access.AccessLog;
import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Owner;
import dev.ropewalk.access.signin.Mailer;
import dev.ropewalk.code.Code;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.Evals;
import dev.ropewalk.inspector.Inspector;
import dev.ropewalk.sandbox.Sandbox;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Placement;
import dev.ropewalk.store.Store;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpResponseException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running hub. */
public final class Hub implements AutoCloseable {
    /** Calls a second for each credential: far above a busy agent, and above fifty that share one key. */
    public static final int DEFAULT_RATE_LIMIT = 2_000;

    private static final Logger LOG = LoggerFactory.getLogger(Hub.class);

    /**
     * How to start.
     *
     * @param port 0 for any free one
     * @param project the key of the project that a first start creates
     * @param clock replaces the database's clock, so that time can be moved
     */
    public record Settings(
            Path data,
            String host,
            int port,
            @Nullable URI publicUrl,
            String project,
            @Nullable String databaseUrl,
            int rateLimit,
            @Nullable InstantSource clock,
            @Nullable Tls tls,
            @Nullable Mail mail) {
        public Settings(
                Path data,
                String host,
                int port,
                @Nullable URI publicUrl,
                String project,
                @Nullable String databaseUrl,
                int rateLimit,
                @Nullable InstantSource clock) {
            this(data, host, port, publicUrl, project, databaseUrl, rateLimit, clock, null, null);
        }
    }

    /** The SMTP server through which sign-in codes go, and their sender. */
    public record Mail(URI url, String from) {}

    private final Listener listener;
    private final Store store;
    private final Addresses addresses;
    private final Chores chores = new Chores();
    private final AccessLog log;
    private final Sandbox sandbox;
    private final Code code;
    private final Evals evals;
    private final Registry registry;
    private final String projectKey;
    private final Javalin web;

    public static Hub start(Settings settings) {
        DataDirectory data = DataDirectory.prepare(settings.data());
        data.requireSameKind(settings.databaseUrl());
        Store store = Store.open(settings.data(), settings.databaseUrl(), settings.clock());
        try {
            Placement.settle(store);
            String project = Owner.ensure(store, settings.project(), data::keepOwnerKey);
            Hub hub = new Hub(settings, store, project, Listener.open(settings));
            data.announce(hub.listener.local() + "/v1", hub.url().toString(), project, store.name());
            return hub;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    private Hub(Settings settings, Store store, String projectKey, Listener listener) {
        this.store = store;
        this.projectKey = projectKey;
        this.listener = listener;
        addresses = new Addresses(listener.url().toString(), settings.tls() != null);
        log = new AccessLog(store);
        chores.every(Duration.ofMillis(250), "write access records", log::flush);
        sandbox = new Sandbox(settings.data());
        code = new Code(store, settings.data().resolve("cache"), sandbox, chores);
        evals = new Evals(store, addresses, sandbox, chores);
        registry = Parts.all(store, addresses, chores, code, evals);
        Metrics metrics = new Metrics();
        HubDispatcher dispatcher = new HubDispatcher(store, registry, log, metrics, settings.rateLimit());
        Mail mail = settings.mail();
        var doorway = new HubDoorway(store, addresses, mail == null ? null : new Mailer(mail.url(), mail.from()));
        web = Javalin.create(config -> {
                    config.concurrency.useVirtualThreads = true;
                    config.startup.showJavalinBanner = false;
                    config.startup.showOldJavalinVersionWarning = false;
                    config.startup.startupWatcherEnabled = false;
                    config.http.compressionStrategy = CompressionStrategy.NONE;
                    config.http.prefer405over404 = true;
                    config.http.maxRequestSize = 4L * Limits.REQUEST_BYTES;
                    listener.attach(
                            config,
                            settings.tls() == null ? null : settings.tls().load(chores));
                    RoutesConfig routes = config.routes;
                    routes.before(new Gate(listener.url(), settings.host(), settings.tls() != null)::check);
                    new McpEndpoint(dispatcher, registry, addresses).route(routes);
                    new GitEndpoint(dispatcher, code.git()).route(routes);
                    new RawReadEndpoint(dispatcher, code.reads()).route(routes);
                    new UploadEndpoint(dispatcher, evals.uploads()).route(routes);
                    Manual manual = Manual.packed();
                    new ManualEndpoint(manual).route(routes);
                    new RestEndpoint(dispatcher, registry).route(routes);
                    routes.get("/healthz", ctx -> Http.json(ctx, 200, "{\"status\":\"ok\"}".getBytes(UTF_8)));
                    routes.get("/readyz", ctx -> {
                        var _ = store.read(tx -> tx.exists("select 1 from projects"));
                        Http.json(ctx, 200, Json.bytes(Map.of("status", "ok", "database", store.name())));
                    });
                    routes.get(
                            "/v1/openapi.json",
                            ctx -> Http.json(ctx, 200, Json.bytes(OpenApi.describe(registry, addresses))));
                    metrics.route(routes, dispatcher);
                    new OAuthEndpoint(store, addresses).route(routes);
                    Inspector.route(routes, dispatcher, registry.operations(), doorway, listener.url(), manual.pages());
                    refuseInOneShape(routes);
                })
                .start();
    }

    private static void refuseInOneShape(RoutesConfig routes) {
        routes.exception(Problem.class, (problem, ctx) -> Http.refuse(ctx, problem));
        routes.exception(
                HttpResponseException.class,
                (refusal, ctx) -> Http.refuse(
                        ctx,
                        new Problem(
                                refusal.getStatus(),
                                refusal.getStatus() == 404 ? "not_found" : "invalid_request",
                                "The hub does not serve " + ctx.method() + " " + Texts.quote(ctx.path()) + ".",
                                "Operations are POSTed to /v1/projects/{project}/{operation}; see /v1/openapi.json.")));
        routes.exception(Exception.class, (failure, ctx) -> {
            LOG.error("Request {} failed", Http.traceId(ctx), failure);
            Http.refuse(ctx, Http.internal());
        });
    }

    /** Where users reach it. */
    public URI url() {
        return listener.url();
    }

    /** A link that signs the owner in, for whoever started the hub. */
    public String ownerLink() {
        return addresses.signin(Owner.link(store));
    }

    public String projectKey() {
        return projectKey;
    }

    public Registry registry() {
        return registry;
    }

    /** Answers those who wait, finishes the calls in hand, and writes their access records. */
    @Override
    public void close() {
        store.signals().close();
        try {
            web.stop();
        } catch (RuntimeException e) {
            LOG.warn("Some connections were still busy, and were closed");
        }
        chores.close();
        try (store;
                code;
                sandbox;
                evals) {
            log.flush();
        } catch (Problem e) {
            LOG.warn("The last access records could not be written: {}", e.getMessage());
        }
    }
}
