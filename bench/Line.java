import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One kept-alive connection to a hub, with one key. The JDK's client would take longer than the hub does. */
final class Line implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;
    String key;

    /** The nanoseconds from the last request to the end of its reply. */
    long took;

    Line(URI hub, String key) {
        this.key = key;
        socket = Io.unchecked(() -> new Socket(hub.getHost(), hub.getPort()));
        in = Io.unchecked(() -> {
            socket.setTcpNoDelay(true);
            return new BufferedInputStream(socket.getInputStream());
        });
    }

    /** Calls an operation through REST; without a project, one of the hub. */
    JsonNode rest(String project, String operation, Object arguments) {
        String path = project == null ? "/v1/" : "/v1/projects/" + project + "/";
        JsonNode reply = Json.MAPPER.readTree(post(path + operation, Json.text(arguments)));
        Figures.check(!reply.path("error").has("code"), operation + ": " + reply);
        return reply;
    }

    /** Calls a tool through MCP. A reply in plain text gives a missing node. */
    JsonNode mcp(String project, String tool, Object arguments) {
        JsonNode reply = Json.MAPPER.readTree(post(mcpPath(project), toolCall(tool, arguments)));
        Figures.check(reply.has("result") && !reply.at("/result/isError").asBoolean(false), tool + ": " + reply);
        return reply.at("/result/structuredContent");
    }

    JsonNode query(String project, String op, Object... pairs) {
        return mcp(project, "work_query", object(pairs).put("op", op));
    }

    JsonNode command(String project, String op, Object... pairs) {
        return mcp(project, "work_command", object(pairs).put("op", op));
    }

    /** A command on a task that was taken. */
    JsonNode holding(JsonNode taken, String project, String op, Object... pairs) {
        ObjectNode held = object("op", op, "session_id", taken.path("session_id"), "fence", taken.path("fence"));
        return mcp(project, "work_command", held.setAll(object(pairs)));
    }

    static String mcpPath(String project) {
        return "/v1/projects/" + project + "/mcp";
    }

    static String toolCall(String tool, Object arguments) {
        return rpc("tools/call", Map.of("name", tool, "arguments", arguments));
    }

    static String rpc(String method, Object params) {
        return Json.text(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params));
    }

    static ObjectNode object(Object... pairs) {
        ObjectNode object = Json.object();
        for (int i = 0; i < pairs.length; i += 2) {
            object.set((String) pairs[i], Json.tree(pairs[i + 1]));
        }
        return object;
    }

    byte[] post(String path, String body) {
        return post(path, body.getBytes(UTF_8));
    }

    byte[] post(String path, byte[] body) {
        byte[] head = ("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + key
                        + "\r\nContent-Length: " + body.length + "\r\n\r\n")
                .getBytes(UTF_8);
        byte[] request = Arrays.copyOf(head, head.length + body.length);
        System.arraycopy(body, 0, request, head.length, body.length);
        return Io.unchecked(() -> {
            long start = System.nanoTime();
            socket.getOutputStream().write(request);
            StringBuilder answer = new StringBuilder();
            for (int tail = 0; tail != 0x0d0a0d0a; ) {
                int next = in.read();
                Figures.check(next >= 0, "the hub closed the connection");
                answer.append((char) next);
                tail = tail << 8 | next;
            }
            int at = answer.indexOf("Content-Length: ") + "Content-Length: ".length();
            byte[] reply = in.readNBytes(Integer.parseInt(answer, at, answer.indexOf("\r", at), 10));
            took = System.nanoTime() - start;
            return reply;
        });
    }

    @Override
    public void close() {
        Io.unchecked(() -> {
            socket.close();
            return socket;
        });
    }
}
