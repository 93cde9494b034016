package dev.ropewalk.cli.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Plays an agent's host: starts the bridge and exchanges lines with it. */
public final class FakeHost implements AutoCloseable {
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final Process process;
    private final Thread reader;

    public FakeHost(Jar jar, String... flags) throws IOException {
        process = jar.command(Stream.concat(Stream.of("mcp"), Stream.of(flags)).toArray(String[]::new))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        reader = Thread.ofPlatform()
                .daemon()
                .start(() -> process.inputReader(UTF_8).lines().forEach(lines::add));
    }

    static JsonNode request(Object id, String method, Object... params) {
        return Api.object("jsonrpc", "2.0", "id", id, "method", method, "params", Api.object(params));
    }

    static JsonNode toolCall(Object id, String tool, Object... arguments) {
        return request(id, "tools/call", "name", tool, "arguments", Api.object(arguments));
    }

    void send(Object message) throws IOException {
        process.getOutputStream().write((message + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    JsonNode receive() throws InterruptedException {
        return Json.MAPPER.readTree(
                assertThat(lines.poll(30, SECONDS)).isNotNull().actual());
    }

    JsonNode ask(Object message) throws IOException, InterruptedException {
        send(message);
        return receive();
    }

    /** The result of a tool call that must succeed. */
    public JsonNode call(String tool, Object... arguments) throws IOException, InterruptedException {
        JsonNode reply = ask(toolCall(1, tool, arguments));
        assertThat(reply.at("/result/structuredContent").isObject())
                .as("%s", reply)
                .isTrue();
        return reply.at("/result/structuredContent");
    }

    /** Closes the bridge's input, and checks that it then ends with nothing more said. */
    void leave() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.onExit().orTimeout(30, SECONDS).join().exitValue()).isZero();
        reader.join();
        assertThat(lines).isEmpty();
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
    }
}
