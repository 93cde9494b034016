import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An MCP server over stdio, and the bytes that have passed between it and the model. */
final class StdioServer implements AutoCloseable {
    final Process process;
    final Writer in;
    final BufferedReader out;
    final int tools;
    int instructions;
    int calls;
    int written;
    int read;

    /** The nanoseconds from the last request to its reply. */
    long took;

    StdioServer(ProcessBuilder builder) throws IOException {
        process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        in = process.outputWriter(UTF_8);
        out = process.inputReader(UTF_8);
        ObjectNode hello = Line.object("protocolVersion", "2025-06-18", "capabilities", Map.of())
                .set("clientInfo", Line.object("name", "bench", "version", "1"));
        instructions = bytes(ask("initialize", hello).path("instructions").asString(""));
        in.write("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
        tools = bytes(ask("tools/list", Map.of()));
    }

    /** A peer, with no network and no environment but a HOME. */
    static ProcessBuilder apart(Path root, String... command) {
        List<String> line = new ArrayList<>(List.of("unshare", "-rn"));
        line.addAll(List.of(command));
        var builder = new ProcessBuilder(line).directory(root.toFile());
        builder.environment().clear();
        builder.environment().put("HOME", root.toString());
        return builder;
    }

    static StdioServer taskMaster(Path root, String server, List<ObjectNode> tasks) throws IOException {
        Files.writeString(
                Files.createDirectories(root.resolve(".taskmaster/tasks")).resolve("tasks.json"),
                Json.text(Map.of("master", Map.of("metadata", Map.of(), "tasks", tasks))));
        return new StdioServer(apart(root, node(), server));
    }

    /** The path of your Node.js, since a peer has no PATH. */
    static String node() throws IOException {
        return ServedHub.run(new ProcessBuilder("node", "-p", "process.execPath"))
                .strip();
    }

    static int bytes(Object text) {
        return text.toString().getBytes(UTF_8).length;
    }

    JsonNode ask(String method, Object params) throws IOException {
        String request = Line.rpc(method, params) + "\n";
        long start = System.nanoTime();
        in.write(request);
        in.flush();
        JsonNode reply = Json.object();
        while (!reply.has("result") && !reply.has("error")) {
            // Task Master prints warnings among its messages.
            String line = out.readLine();
            took = System.nanoTime() - start;
            reply = line.startsWith("{") ? Json.MAPPER.readTree(line) : reply;
        }
        Figures.check(!reply.has("error") && !reply.at("/result/isError").asBoolean(false), reply.toString());
        return reply.path("result");
    }

    String call(String tool, Object... pairs) throws IOException {
        ObjectNode arguments = Line.object(pairs);
        String text = ask("tools/call", Map.of("name", tool, "arguments", arguments))
                .at("/content/0/text")
                .asString();
        calls++;
        written += bytes(tool) + bytes(arguments);
        read += bytes(text);
        if (System.getProperty("show") != null) {
            System.out.println("> " + tool + " " + arguments + "\n< " + text);
        }
        return text;
    }

    void report(String way) {
        System.out.printf(
                "%-34s tool list %,6d, instructions %,5d; %d calls, requests %,5d, replies %,5d%n",
                way, tools, instructions, calls, written, read);
        calls = 0;
        written = 0;
        read = 0;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
