package dev.ropewalk.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.ropewalk.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One credential's calls in one project, over REST. Arguments are given as name, value, name, value. */
public record Api(URI base, String project, String key) {
    public static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** An answer of either kind. */
    public record Reply(int status, JsonNode body) {
        public boolean ok() {
            return status == 200;
        }

        /** The error's code, or {@code ok}. */
        public String code() {
            return ok() ? "ok" : error().path("code").asString();
        }

        public JsonNode error() {
            return body.path("error");
        }
    }

    public Api in(String otherProject) {
        return new Api(base, otherProject, key);
    }

    public Api as(String otherKey) {
        return new Api(base, project, otherKey);
    }

    /** The result of a call that must succeed. */
    @CanIgnoreReturnValue
    public JsonNode call(String operation, Object... arguments) {
        Reply reply = attempt(operation, arguments);
        assertThat(reply.status()).as("%s answered %s", operation, reply.body()).isEqualTo(200);
        return reply.body();
    }

    /** The error of a call that must be refused with that code. */
    @CanIgnoreReturnValue
    public JsonNode refused(String code, String operation, Object... arguments) {
        Reply reply = attempt(operation, arguments);
        assertThat(reply.code()).as("%s answered %s", operation, reply.body()).isEqualTo(code);
        assertThat(reply.error().path("next").asString()).isNotBlank();
        return reply.error();
    }

    public Reply attempt(String operation, Object... arguments) {
        return post(operation, Json.bytes(object(arguments)));
    }

    public Reply post(String operation, byte[] body) {
        HttpResponse<String> response = send(request("/v1/projects/" + project + "/" + operation)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
        return new Reply(response.statusCode(), Json.MAPPER.readTree(response.body()));
    }

    /** Adds a member, and returns their agent. */
    public Api member(String name, String role, String... workstreams) {
        return as(call("member.add", "name", name, "role", role, "workstreams", List.of(workstreams))
                .path("key")
                .asString());
    }

    /** Mints another key for a member. */
    public Api keyFor(String member, String... scopes) {
        return as(call("key.mint", "label", "test", "member", member, "scopes", List.of(scopes))
                .path("key")
                .asString());
    }

    /** A request to a path of the hub, with this credential. */
    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(base.resolve(path))
                .timeout(Duration.ofSeconds(60))
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", "application/json");
    }

    public static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A JSON object from name, value, name, value. */
    public static ObjectNode object(Object... pairs) {
        ObjectNode object = Json.object();
        for (int i = 0; i < pairs.length; i += 2) {
            object.set((String) pairs[i], pairs[i + 1] == null ? null : Json.tree(pairs[i + 1]));
        }
        return object;
    }

    /** One field of each item of a list, as text. */
    public static List<String> each(JsonNode list, String field) {
        return list.valueStream().map(item -> item.path(field).asString()).toList();
    }
}
