package dev.ropewalk.evals;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Plays a model's API on this machine. It answers by the output that it is shown. */
public final class FakeJudge implements AutoCloseable {
    record Reply(int status, String body) {}

    record Request(String path, Map<String, List<String>> headers, JsonNode body, String output) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();
    volatile Function<String, Reply> answers = _ -> says("{\"explanation\":\"fine\",\"verdict\":\"pass\"}", "stop");
    private final HttpServer server;

    public FakeJudge() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", exchange -> {
            JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
            String material = body.path("messages")
                    .valueStream()
                    .toList()
                    .getLast()
                    .path("content")
                    .asString();
            var request = new Request(
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders(),
                    body,
                    Json.MAPPER.readTree(material).path("output").asString());
            requests.add(request);
            Reply reply = answers.apply(request.output());
            exchange.getResponseHeaders().add("retry-after-ms", "1");
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(reply.status(), 0);
            exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    static Reply says(String content, String finish) {
        return new Reply(200, """
                {"model":"judge-1","choices":[{"finish_reason":"%s","message":{"content":%s}}],
                 "usage":{"prompt_tokens":1000,"completion_tokens":100}}""".formatted(finish, Json.text(content)));
    }

    public void judgeFor(Api admin, String api, Object... more) {
        Object[] usual = {
            "api", api, "url", "http://127.0.0.1:" + server.getAddress().getPort() + "/v1", "model", "judge"
        };
        admin.call(
                "judge.configure",
                Stream.concat(Stream.of(usual), Stream.of(more)).toArray());
    }

    long asked(String output) {
        return requests.stream()
                .filter(request -> request.output().equals(output))
                .count();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
