package dev.ropewalk.cli.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.ropewalk.client.Failures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.util.UrlEncoded;

/** Catches the browser's return from the hub: on a loopback port or, from another machine, as a pasted address. */
final class Callback implements AutoCloseable {
    private final CompletableFuture<Map<String, String>> answer = new CompletableFuture<>();
    private final HttpServer server;
    private final String state;

    Callback(String state) throws IOException {
        this.state = state;
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/callback", this::handle);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/callback";
    }

    /** Takes the address that the browser ended on, and says whether it belongs to this login. */
    boolean offer(String address) {
        Map<String, String> fields = new HashMap<>();
        try {
            UrlEncoded.decodeTo(address.substring(address.indexOf('?') + 1).strip(), fields::put, UTF_8);
        } catch (IllegalArgumentException _) {
            return false;
        }
        boolean ours = state.equals(fields.get("state"));
        if (ours) {
            answer.complete(fields);
        }
        return ours;
    }

    /** Waits for the authorization code. */
    String code(String issuer, Duration patience) {
        Map<String, String> fields = answer.completeOnTimeout(Map.of(), patience.toMillis(), MILLISECONDS)
                .join();
        if (fields.isEmpty()) {
            throw Failures.timedOut("Nobody approved the login in time.", "Run `ropewalk login` again.");
        }
        String code = fields.get("code");
        if (code == null || !issuer.equals(fields.get("iss"))) {
            throw Failures.signedOut(
                    "The login was not approved: " + fields.getOrDefault("error", "another server answered") + ".",
                    "Run `ropewalk login` again.");
        }
        return code;
    }

    @Override
    public void close() {
        server.stop(1);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean ours = offer(exchange.getRequestURI().toString());
            byte[] page = (ours ? "You can close this tab and return to the terminal.\n" : "This is not that login.\n")
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(ours ? 200 : 400, page.length);
            exchange.getResponseBody().write(page);
        }
    }
}
