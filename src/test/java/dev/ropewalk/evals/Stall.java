package dev.ropewalk.evals;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.ropewalk.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes requests on to a hub and goes silent at one step: even steps come before a request, odd ones after it. */
final class Stall implements AutoCloseable {
    private final HttpServer server;
    private final CountDownLatch reached = new CountDownLatch(1);

    Stall(URI hub, int step) throws IOException {
        var steps = new AtomicInteger();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            HttpRequest.Builder request = HttpRequest.newBuilder(hub.resolve(exchange.getRequestURI()))
                    .header("Authorization", exchange.getRequestHeaders().getFirst("Authorization"))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofByteArray(
                            exchange.getRequestBody().readAllBytes()));
            HttpResponse<String> reply = steps.getAndIncrement() == step ? null : Api.send(request);
            if (reply == null || steps.getAndIncrement() == step) {
                reached.countDown();
                return;
            }
            exchange.sendResponseHeaders(reply.statusCode(), 0);
            exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    void awaitReached() throws InterruptedException {
        assertThat(reached.await(60, TimeUnit.SECONDS)).isTrue();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
