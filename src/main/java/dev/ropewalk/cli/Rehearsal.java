package dev.ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The training run from which the JVM makes its ahead-of-time cache: the commands whose start-up matters, against a
 * stand-in on loopback. A real hub would fill the cache with classes that no client loads. The launcher's build runs it
 * with an empty environment and a scratch folder as HOME.
 */
public final class Rehearsal {
    private static final byte[] REPLY = """
            {"jsonrpc": "2.0", "id": 1, "result": {"tools": [{"name": "work_command", "inputSchema": {"properties": {"request_id": {}}}}], "structuredContent": {"fence": 1}},
             "tasks": [{"id": "T-1", "title": "A task", "labels": ["a"], "priority": 2}], "total": 1, "task": {"id": "T-1"},
             "member": {"name": "dev"}, "projects": [{"key": "main", "organization": "default", "scopes": []}],
             "project": "main", "benchmark": "b", "version": "v1", "content_hash": "h", "cases": [{"id": "1", "input": "a"}],
             "upload": "u", "group": "g", "run": "r", "state": "complete", "pass_rate": 0.5,
             "key_id": "k", "key": "rehearsal"}""".getBytes(UTF_8);
    private static final byte[] FROM_THE_HOST = """
            {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {"_meta": {"io.modelcontextprotocol/protocolVersion": "1"}}}
            {"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "work_command", "arguments": {"op": "work.take"}}}
            """.getBytes(UTF_8);

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, REPLY.length);
                exchange.getResponseBody().write(REPLY);
            }
        });
        server.start();
        try {
            Path data = Files.createDirectories(Path.of(System.getenv("HOME"), ".local/share/ropewalk"));
            Files.writeString(data.resolve("owner.key"), "rehearsal");
            Files.writeString(
                    data.resolve("hub.json"),
                    "{\"api_base\": \"http://127.0.0.1:" + server.getAddress().getPort()
                            + "\", \"project\": \"main\"}");
            System.setIn(new ByteArrayInputStream(FROM_THE_HOST));
            Main.run("--help");
            Main.run("status");
            Main.run("call", "work.next", "{}");
            Main.run("task", "list");
            Main.run("task", "show", "T-1");
            Main.run("task", "add", "A task", "--label", "a", "--timeout", "9s");
            Files.writeString(data.resolve("results.jsonl"), "{\"case\": 1, \"output\": \"a\"}\n");
            Main.run("eval", "prepare", "--benchmark", "b", "--version", "v1", "--out", data + "/trial");
            Main.run(
                    "eval",
                    "submit-results",
                    "--manifest",
                    data + "/trial",
                    "--results",
                    data + "/results.jsonl",
                    "--name",
                    "n",
                    "--receipt",
                    data + "/receipt");
            Main.run("eval", "complete", "--run", "r");
            Main.run("run", "wait", "--run", "r");
            Main.run("configure", "agent-toolkit", "--host", "cursor");
            Main.run("mcp", "--profile", "cursor-main");
        } finally {
            server.stop(0);
        }
    }
}
