package dev.ropewalk.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.ropewalk.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;

/** A proxy in front of a hub that records each request, and can lose a reply as a network would. */
public final class Relay implements AutoCloseable {
    private static final List<String> HEADERS =
            List.of("Authorization", "Idempotency-Key", "MCP-Protocol-Version", "Mcp-Method", "Mcp-Name");

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final AtomicReference<String> toLose = new AtomicReference<>();
    private final HttpServer server;
    private final URI hub;

    public Relay(URI hub) throws IOException {
        this.hub = hub;
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::forward);
        server.start();
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    /** The next request with that text in its path or body is carried out, but its connection then drops. */
    public void loseReplyTo(String text) {
        toLose.set(text);
    }

    /** How many requests had that text in their path or body. */
    public long count(String text) {
        return seen.stream().filter(request -> request.contains(text)).count();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            String whole = exchange.getRequestURI() + " " + body;
            seen.add(whole);
            var request = HttpRequest.newBuilder(hub.resolve(exchange.getRequestURI()))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body));
            HEADERS.stream()
                    .filter(exchange.getRequestHeaders()::containsKey)
                    .forEach(name ->
                            request.header(name, exchange.getRequestHeaders().getFirst(name)));
            HttpResponse<String> reply = Api.send(request);
            String lose = toLose.get();
            if (lose != null && whole.contains(lose)) {
                toLose.set(null);
                return;
            }
            byte[] bytes = reply.body().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(reply.statusCode(), bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
