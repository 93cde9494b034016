package dev.ropewalk.server;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Role;
import dev.ropewalk.access.oauth.Client;
import dev.ropewalk.access.oauth.OAuthError;
import dev.ropewalk.access.oauth.Resources;
import dev.ropewalk.access.oauth.Tokens;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Store;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** OAuth's discovery, registration, token and revocation addresses. The consent screen is the Inspector's. */
final class OAuthEndpoint {
    private static final String PROTECTED = "/.well-known/oauth-protected-resource";

    private final Store store;
    private final Addresses addresses;
    private final Tokens tokens;
    private final RateLimit registrations = new RateLimit(20);

    OAuthEndpoint(Store store, Addresses addresses) {
        this.store = store;
        this.addresses = addresses;
        this.tokens = new Tokens(store, addresses);
    }

    /** The challenge of a 401 from an MCP address, from which a client finds all the rest. */
    static String challenge(Context ctx, Addresses addresses, Set<Scope> scopes) {
        return "Bearer resource_metadata=\"" + origin(ctx, addresses) + PROTECTED + ctx.path() + "\", scope=\""
                + Scope.join(scopes) + "\"";
    }

    void route(RoutesConfig routes) {
        routes.get(PROTECTED, ctx -> resource(ctx, "/mcp"));
        routes.get(PROTECTED + "/<path>", ctx -> resource(ctx, "/" + ctx.pathParam("path")));
        routes.get("/.well-known/oauth-authorization-server", ctx -> Http.json(ctx, 200, Json.bytes(server())));
        routes.post("/oauth/register", this::register);
        routes.post("/oauth/token", ctx -> Http.json(ctx, 200, Json.bytes(tokens.exchange(form(ctx)))));
        routes.post("/oauth/revoke", ctx -> {
            tokens.revoke(form(ctx).getOrDefault("token", ""));
            Http.json(ctx, 200, Json.bytes(Map.of()));
        });
        routes.exception(OAuthError.class, (error, ctx) -> Http.json(ctx, 400, Json.bytes(error.fields())));
    }

    private void resource(Context ctx, String path) {
        if (!Resources.isMcp(path)) {
            throw Problem.notFound("MCP address", path, "Use " + addresses.base() + "/mcp.");
        }
        Http.json(
                ctx,
                200,
                Json.bytes(Map.of(
                        "resource", origin(ctx, addresses) + path,
                        "resource_name", "Ropewalk",
                        "authorization_servers", List.of(addresses.base()),
                        "bearer_methods_supported", List.of("header"),
                        "scopes_supported", Role.ADMIN.agentScopes())));
    }

    private ObjectNode server() {
        String base = addresses.base();
        ObjectNode metadata = Json.object()
                .put("issuer", base)
                .put("authorization_endpoint", base + "/oauth/authorize")
                .put("token_endpoint", base + "/oauth/token")
                .put("registration_endpoint", base + "/oauth/register")
                .put("revocation_endpoint", base + "/oauth/revoke")
                .put("authorization_response_iss_parameter_supported", true)
                .set("scopes_supported", Json.tree(Role.ADMIN.agentScopes()));
        metadata.putArray("response_types_supported").add("code");
        metadata.putArray("grant_types_supported").add("authorization_code").add("refresh_token");
        metadata.putArray("token_endpoint_auth_methods_supported").add("none");
        metadata.putArray("revocation_endpoint_auth_methods_supported").add("none");
        metadata.putArray("code_challenge_methods_supported").add("S256");
        return metadata;
    }

    private void register(Context ctx) {
        if (!registrations.admits("")) {
            throw Problem.rateLimited("Too many clients are registering.", "Wait a second, then try again.");
        }
        JsonNode metadata;
        try {
            metadata = Json.parseRequest(Http.body(ctx));
        } catch (Problem unreadable) {
            throw new OAuthError("invalid_client_metadata", unreadable.getMessage());
        }
        Client client = Client.register(store, metadata);
        Http.json(
                ctx,
                201,
                Json.bytes(Map.of(
                        "client_id", client.id(),
                        "client_name", client.name(),
                        "redirect_uris", client.redirectUris(),
                        "token_endpoint_auth_method", "none",
                        "grant_types", List.of("authorization_code", "refresh_token"),
                        "response_types", List.of("code"))));
    }

    private static Map<String, String> form(Context ctx) {
        Map<String, String> form = new HashMap<>();
        ctx.formParamMap()
                .forEach((name, values) ->
                        values.stream().filter(value -> !value.isEmpty()).forEach(value -> form.put(name, value)));
        return form;
    }

    /** A client insists that the resource is the URL that it was given, be that localhost or 127.0.0.1. */
    private static String origin(Context ctx, Addresses addresses) {
        URI called = URI.create(ctx.req().getScheme() + "://" + ctx.req().getServerName() + ":"
                + ctx.req().getServerPort());
        return addresses.isOwn(called) && Addresses.isLoopback(called.getHost()) ? called.toString() : addresses.base();
    }
}
