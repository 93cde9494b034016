package dev.ropewalk.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.ropewalk.core.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;

/** An OAuth client, whose messages Nimbus writes and checks. */
public record Connector(URI base, String id, String redirect, String resource, CodeVerifier verifier) {
    private static final State STATE = new State("a b&c=é");

    public static Connector register(URI base, String name, String... redirects) {
        HttpResponse<String> reply = registration(base, name, redirects);
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(201);
        return new Connector(
                base,
                Json.MAPPER.readTree(reply.body()).path("client_id").asString(),
                redirects[0],
                base + "/mcp",
                new CodeVerifier());
    }

    public static HttpResponse<String> registration(URI base, String name, String... redirects) {
        return Api.send(HttpRequest.newBuilder(metadata(base).getRegistrationEndpointURI())
                .POST(HttpRequest.BodyPublishers.ofString(
                        Api.object("client_name", name, "redirect_uris", redirects, "unknown", 1)
                                .toString())));
    }

    public Connector redirectingTo(String other) {
        return new Connector(base, id, other, resource, verifier);
    }

    public Connector forResource(String other) {
        return new Connector(base, id, redirect, other, verifier);
    }

    public String authorizeUrl() {
        return new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(id))
                .endpointURI(metadata(base).getAuthorizationEndpointURI())
                .redirectionURI(URI.create(redirect))
                .state(STATE)
                .resource(URI.create(resource))
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .build()
                .toURI()
                .toString();
    }

    /** The token endpoint's answer to the code in a redirect. */
    public JsonNode exchange(String redirected) {
        try {
            AuthorizationResponse answer = AuthorizationResponse.parse(URI.create(redirected));
            assertThat(answer.getState()).isEqualTo(STATE);
            assertThat(answer.getIssuer().getValue()).isEqualTo(base.toString());
            var grant = new AuthorizationCodeGrant(
                    answer.toSuccessResponse().getAuthorizationCode(), URI.create(redirect), verifier);
            var response = new TokenRequest.Builder(metadata(base).getTokenEndpointURI(), new ClientID(id), grant)
                    .resource(URI.create(resource))
                    .build()
                    .toHTTPRequest()
                    .send();
            assertThat(TokenResponse.parse(response).indicatesSuccess()).isEqualTo(response.getStatusCode() == 200);
            return Json.MAPPER.readTree(response.getBody());
        } catch (GeneralException | IOException e) {
            throw new AssertionError(e);
        }
    }

    public JsonNode refresh(JsonNode tokens) {
        return Json.MAPPER.readTree(new Person(base, "")
                .postRaw(
                        "/oauth/token",
                        "grant_type",
                        "refresh_token",
                        "client_id",
                        id,
                        "refresh_token",
                        tokens.path("refresh_token").asString())
                .body());
    }

    private static AuthorizationServerMetadata metadata(URI base) {
        try {
            return AuthorizationServerMetadata.resolve(new Issuer(base));
        } catch (GeneralException | IOException e) {
            throw new AssertionError(e);
        }
    }
}
