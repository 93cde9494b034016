package dev.ropewalk.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Connector;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import dev.ropewalk.testing.Person;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OAuthTest extends OnBothDatabases {
    private Person person;
    private Connector connector;

    @BeforeEach
    void signInAndRegister() {
        person = Person.byLink(
                hub.url(),
                owner.call("member.add", "name", "lead", "role", "admin")
                        .path("signin_url")
                        .asString());
        connector = Connector.register(hub.url(), "Agent", "http://localhost/callback")
                .redirectingTo("http://localhost:49152/callback");
    }

    @Test
    void aClientFindsEverythingFromThe401() {
        for (String path : List.of("/mcp", Mcp.of(owner).path())) {
            String challenge = Api.send(HttpRequest.newBuilder(hub.url().resolve(path)))
                    .headers()
                    .firstValue("WWW-Authenticate")
                    .orElseThrow();
            JsonNode resource = Json.MAPPER.readTree(
                    person.get(challenge.split("\"", -1)[1]).body());

            assertThat(resource.path("resource").asString()).isEqualTo(hub.url() + path);
            assertThat(resource.at("/authorization_servers/0").asString())
                    .isEqualTo(hub.url().toString());
            assertThat(challenge + resource).contains("work:write").doesNotContain("admin", "offline_access");
        }
    }

    @Test
    void aLoopbackRedirectMayUseAnyPortAndItsCodeIsBoundToThatPort() {
        String redirected = approve(connector);

        assertThat(redirected).startsWith("http://localhost:49152/callback?");
        assertThat(errorOf(connector
                        .redirectingTo("http://localhost:49153/callback")
                        .exchange(redirected)))
                .isEqualTo("invalid_grant");
        assertThat(status(connector.exchange(redirected), "/mcp")).isEqualTo(200);
    }

    @Test
    void aForeignRedirectGetsAnErrorPageAndNoRedirect() {
        for (String foreign : List.of(
                "http://localhost.example/callback",
                "http://localhost:1/other",
                "https://localhost/callback",
                "http://localhost@other.example/callback")) {
            String url = connector.redirectingTo(foreign).authorizeUrl();
            for (HttpResponse<String> reply : List.of(
                    person.get(url), person.post(url, "decision", "deny"), person.post(url, "decision", "approve"))) {
                assertThat(reply.statusCode()).as(foreign).isEqualTo(400);
                assertThat(reply.headers().firstValue("Location")).isEmpty();
            }
        }
    }

    @Test
    void anApplicationsSchemeHttpsAndLoopbackRegisterTogetherAndDangerousOnesDoNot() {
        String[] redirects = {
            "cursor://anysphere.cursor-mcp/oauth/callback", "https://client.example/back?a=1", "http://127.0.0.1:1/cb"
        };
        Connector many = Connector.register(hub.url(), "Editor", redirects);

        for (String redirect : redirects) {
            assertThat(status(tokens(many.redirectingTo(redirect)), "/mcp"))
                    .as(redirect)
                    .isEqualTo(200);
        }
        for (String refused : List.of(
                "javascript://x/%0aalert(1)",
                "JavaScript:alert(1)", "data:text/html,x", "file:///etc/passwd", "http://remote.example/cb")) {
            assertThat(Connector.registration(hub.url(), "Bad", refused).statusCode())
                    .as(refused)
                    .isEqualTo(400);
        }
    }

    @Test
    void aWrongVerifierIsRefusedAndAReusedCodeEndsTheGrant() {
        String redirected = approve(connector);
        var thief = new Connector(
                hub.url(), connector.id(), connector.redirect(), connector.resource(), new CodeVerifier());
        assertThat(errorOf(thief.exchange(redirected))).isEqualTo("invalid_grant");
        JsonNode tokens = connector.exchange(redirected);

        assertThat(errorOf(connector.exchange(redirected))).isEqualTo("invalid_grant");

        assertThat(status(tokens, "/mcp")).isEqualTo(401);
    }

    @Test
    void aRequestWithoutPkceIsSentBackWithTheIssuer() {
        String location = person.get(connector.authorizeUrl().replace("S256", "plain"))
                .headers()
                .firstValue("Location")
                .orElseThrow();

        assertThat(location).startsWith(connector.redirect()).contains("error=invalid_request", "iss=", "state=");
    }

    @Test
    void aTokenWorksOnlyAtItsResource() {
        Connector narrow = connector.forResource(hub.url() + Mcp.of(owner).path() + "?toolsets=work");
        String redirected = approve(narrow);
        assertThat(errorOf(connector.exchange(redirected))).isEqualTo("invalid_target");
        JsonNode tokens = narrow.exchange(redirected);

        assertThat(status(tokens, Mcp.of(owner).path())).isEqualTo(200);
        assertThat(status(tokens, "/mcp")).isEqualTo(401);
        owner.as(tokens.path("access_token").asString()).refused("unauthorized", "work.list");
        assertThat(person.get(connector.forResource("https://other.example/mcp").authorizeUrl())
                        .headers()
                        .firstValue("Location")
                        .orElseThrow())
                .contains("error=invalid_target");
    }

    @Test
    void refreshTokensRotateAndOnlyAQuickRetryOfASpentOneIsForgiven() {
        JsonNode first = tokens(connector);
        Job job = new Job(
                null,
                new Mcp(owner.as(first.path("access_token").asString()), "/mcp")
                        .call("work_command", "op", "work.take", "task", Job.task(owner, "kept"))
                        .path("structuredContent"));
        hub.advance(Duration.ofMinutes(61));
        assertThat(status(first, "/mcp")).isEqualTo(401);

        List<JsonNode> terminals = AtOnce.run(2, _ -> connector.refresh(first));
        assertThat(terminals)
                .allSatisfy(tokens -> assertThat(
                                new Mcp(owner.as(tokens.path("access_token").asString()), "/mcp")
                                        .text("work_query", "op", "work.next"))
                        .contains(job.session()));
        hub.advance(Duration.ofSeconds(11));

        assertThat(errorOf(connector.refresh(first))).isEqualTo("invalid_grant");
        assertThat(status(terminals.getFirst(), "/mcp")).isEqualTo(401);
        assertThat(errorOf(connector.refresh(terminals.getLast()))).isEqualTo("invalid_grant");
    }

    @Test
    void revokingAtTheEndpointOrAsAnAdminEndsBothTokens() {
        JsonNode byClient = tokens(connector);
        JsonNode byAdmin = tokens(connector);

        assertThat(person.postRaw(
                                "/oauth/revoke",
                                "token",
                                byClient.path("refresh_token").asString())
                        .statusCode())
                .isEqualTo(200);
        assertThat(status(byAdmin, "/mcp")).isEqualTo(200);
        owner.call("key.revoke", "key_id", owner.call("keys.list").at("/keys/0/key_id"));

        for (JsonNode tokens : List.of(byClient, byAdmin)) {
            assertThat(status(tokens, "/mcp")).isEqualTo(401);
            assertThat(errorOf(connector.refresh(tokens))).isEqualTo("invalid_grant");
        }
    }

    @Test
    void aConnectorIsNeverOfferedOrGivenAPersonsPowers() {
        String screen = person.get(Connector.register(hub.url(), "<b id=pwned>", "http://localhost/cb")
                        .authorizeUrl())
                .body();

        assertThat(screen)
                .contains("work:plan", "&lt;b id=pwned&gt;")
                .doesNotContain("<b id", "value=\"admin\"", "teams:launch", "checks:report");
        assertThat(person.post(
                                connector.authorizeUrl(),
                                "project",
                                owner.project(),
                                "scope:" + owner.project(),
                                "admin")
                        .statusCode())
                .isEqualTo(403);
        owner.refused("forbidden", "connector.consent", "request", Map.of(), "grants", List.of());
    }

    @Test
    void aCommandLineLoginIsAPersonOverRestAndOnlyAnAgentOverMcp() {
        JsonNode tokens = tokens(new Connector(
                hub.url(), "ropewalk-cli", "http://127.0.0.1:5/cb", hub.url() + "/v1", new CodeVerifier()));
        Api login = owner.as(tokens.path("access_token").asString());

        login.call("members.list");
        assertThat(Mcp.of(login)
                        .call("work_query", "op", "capabilities")
                        .at("/structuredContent/scopes")
                        .toString())
                .contains("work:review")
                .doesNotContain("admin", "work:plan");
    }

    private String approve(Connector client) {
        HttpResponse<String> reply = person.post(
                client.authorizeUrl(),
                "decision",
                "approve",
                "project",
                owner.project(),
                "scope:" + owner.project(),
                "work:read",
                "scope:" + owner.project(),
                "work:write");
        return reply.headers().firstValue("Location").orElseThrow(() -> new AssertionError(reply.body()));
    }

    private JsonNode tokens(Connector client) {
        return client.exchange(approve(client));
    }

    private int status(JsonNode tokens, String path) {
        return new Mcp(owner.as(tokens.path("access_token").asString()), path)
                .post("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}")
                .statusCode();
    }

    private static String errorOf(JsonNode reply) {
        return reply.path("error").asString();
    }
}
