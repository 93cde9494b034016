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
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Counts what a model reads and writes for one whole task: it finds the next of 100, reads it, takes it, notes its
 * progress and finishes it. PEERS is where `npm install --ignore-scripts backlog.md task-master-ai` was run, on Linux
 * x64; the peers run with no network and no environment but a temporary HOME. -Dshow prints each call.
 *
 * <p>java -cp target/ropewalk.jar bench/AgentEconomy.java [PEERS]
 */
public final class AgentEconomy {
    static final int TASKS = 100;
    static final String DESCRIPTION = """
            Short links never expire, so the table only grows. Give each link an optional expiry time, set when it is \
            created. A request for an expired link answers 410 and does not count as a visit. A daily job deletes the \
            links that expired more than 30 days ago. Links without an expiry behave as they do now.""";
    static final List<String> ACCEPTANCE = List.of("An expired link answers 410", "The daily job has a test");
    static final String PROGRESS = "Added the column and the 410 reply.";
    static final String NEXT = "Write the daily job.";
    static final String SUMMARY = "Links expire, and a daily job deletes old ones.";

    final WorkLedger ledger = new WorkLedger();
    int requestIds;

    void main(String[] arguments) throws Exception {
        ledger.withHub(() -> {
            ropewalk();
            if (arguments.length > 0) {
                Path modules = Path.of(arguments[0], "node_modules").toAbsolutePath();
                backlog(modules.resolve("backlog.md-linux-x64/backlog").toString());
                taskMaster(modules.resolve("task-master-ai/dist/mcp-server.js").toString());
            }
            return null;
        });
    }

    void ropewalk() throws IOException {
        WorkLedger.Line line = ledger.new Line();
        var tasks = IntStream.rangeClosed(1, TASKS)
                .mapToObj(n -> Map.of("title", title(n), "description", DESCRIPTION, "acceptance", ACCEPTANCE));
        line.post("/v1/projects/main/task.create_many", Json.text(Map.of("tasks", tasks.toList())));
        String developer = Json.MAPPER
                .readTree(line.post(
                        "/v1/projects/main/member.add", Json.text(Map.of("name", "dev", "role", "developer"))))
                .required("key")
                .asString();
        for (String project : List.of("main", "")) {
            try (Server everything = bridge(ledger.key, project, "work,code,evals,teams")) {
                System.out.printf(
                        "tools/list with every scope at %s: %,d bytes%n",
                        project.isEmpty() ? "/mcp" : "a project's address", everything.tools);
            }
        }
        try (Server hub = bridge(developer, "main", "work")) {
            hub.call("work_query", "op", "work.next");
            JsonNode taken = command(hub, "work.take", null, "task", "T-1");
            JsonNode started = command(hub, "execution.start", taken, "context_hash", taken.path("context_hash"));
            checkpoint(hub, taken);
            command(
                    hub,
                    "execution.report",
                    taken,
                    "execution_id",
                    started.path("execution_id"),
                    "outcome",
                    "succeeded");
            command(hub, "delivery.submit_and_request_review", taken, "summary", SUMMARY);
            hub.report("Ropewalk, as its instructions say");

            taken = command(hub, "work.take", null);
            checkpoint(hub, taken);
            command(hub, "delivery.submit_and_request_review", taken, "summary", SUMMARY);
            hub.report("Ropewalk, in the fewest calls");
        }
    }

    void checkpoint(Server hub, JsonNode taken) throws IOException {
        JsonNode hash = taken.path("context_hash");
        command(hub, "session.checkpoint", taken, "context_hash", hash, "summary", PROGRESS, "next_action", NEXT);
    }

    JsonNode command(Server hub, String op, JsonNode taken, Object... pairs) throws IOException {
        List<Object> all = new ArrayList<>(List.of("op", op, "request_id", "expiry-" + ++requestIds));
        if (taken != null) {
            all.addAll(List.of("session_id", taken.path("session_id"), "fence", taken.path("fence")));
        }
        all.addAll(List.of(pairs));
        return Json.MAPPER.readTree(hub.call("work_command", all.toArray()));
    }

    Server bridge(String key, String project, String toolsets) throws IOException {
        String java = System.getProperty("java.home") + "/bin/java";
        var builder = new ProcessBuilder(java, "-jar", "target/ropewalk.jar", "mcp", "--toolsets", toolsets);
        builder.environment()
                .putAll(Map.of(
                        "ROPEWALK_API_BASE", ledger.url.toString(),
                        "ROPEWALK_API_KEY", key,
                        "ROPEWALK_PROJECT", project));
        return new Server(builder);
    }

    void backlog(String program) throws Exception {
        Path root = Files.createDirectory(ledger.home.resolve("backlog"));
        apart(root, program, "init", "Bench", "--defaults", "--integration-mode", "none", "--no-git")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        try (Server planner = new Server(apart(root, program, "mcp", "start"))) {
            for (int n = 1; n <= TASKS; n++) {
                planner.call(
                        "task_create", "title", title(n), "description", DESCRIPTION, "acceptanceCriteria", ACCEPTANCE);
            }
        }
        try (Server peer = new Server(apart(root, program, "mcp", "start"))) {
            // Its instructions send a model to this guide at the start of every session.
            JsonNode guide = peer.ask("resources/list", Map.of()).at("/resources/0/uri");
            peer.instructions += bytes(peer.ask("resources/read", Map.of("uri", guide))
                    .at("/contents/0/text")
                    .asString());
            peer.call("task_list", "status", "To Do", "ready", true, "limit", 10);
            peer.call("task_view", "id", "TASK-1");
            backlogEdits(peer, "TASK-1");
            peer.report("Backlog.md, step by step");

            // An edit answers with the whole task.
            peer.call("task_list", "status", "To Do", "ready", true, "limit", 1);
            backlogEdits(peer, "TASK-2");
            peer.report("Backlog.md, in the fewest calls");
        }
    }

    static void backlogEdits(Server peer, String id) throws IOException {
        peer.call("task_edit", "id", id, "status", "In Progress", "assignee", List.of("dev"));
        peer.call("task_edit", "id", id, "notesAppend", List.of(PROGRESS + " " + NEXT));
        peer.call("task_edit", "id", id, "status", "Done", "finalSummary", SUMMARY);
    }

    /** It notes progress only on a subtask, and through a model of its own, so that step is left out. */
    void taskMaster(String server) throws IOException {
        Path root = ledger.home.resolve("task-master");
        var tasks = IntStream.rangeClosed(1, TASKS)
                .mapToObj(n -> object("id", n, "title", title(n), "description", DESCRIPTION, "status", "pending")
                        .put("testStrategy", String.join(". ", ACCEPTANCE))
                        .put("priority", "medium")
                        .setAll(object("dependencies", List.of(), "subtasks", List.of())));
        Files.writeString(
                Files.createDirectories(root.resolve(".taskmaster/tasks")).resolve("tasks.json"),
                Json.text(Map.of("master", Map.of("metadata", Map.of(), "tasks", tasks.toList()))));
        try (Server peer = new Server(apart(root, "node", server))) {
            for (String id : List.of("1", "2")) {
                peer.call("next_task", "projectRoot", root.toString());
                if (id.equals("1")) {
                    peer.call("get_task", "projectRoot", root.toString(), "id", id);
                }
                for (String status : List.of("in-progress", "done")) {
                    peer.call("set_task_status", "projectRoot", root.toString(), "id", id, "status", status);
                }
                peer.report("Task Master, " + (id.equals("1") ? "step by step" : "in the fewest calls"));
            }
        }
    }

    static ProcessBuilder apart(Path root, String... command) {
        List<String> line = new ArrayList<>(List.of("unshare", "-rn"));
        line.addAll(List.of(command));
        var builder = new ProcessBuilder(line).directory(root.toFile());
        builder.environment().clear();
        builder.environment().put("HOME", root.toString());
        return builder;
    }

    static String title(int number) {
        return "Let short links expire, part " + number;
    }

    static int bytes(Object text) {
        return text.toString().getBytes(UTF_8).length;
    }

    static ObjectNode object(Object... pairs) {
        ObjectNode object = Json.object();
        for (int i = 0; i < pairs.length; i += 2) {
            object.set((String) pairs[i], Json.tree(pairs[i + 1]));
        }
        return object;
    }

    /** An MCP server over stdio, and the bytes that have passed between it and the model. */
    static final class Server implements AutoCloseable {
        final Process process;
        final Writer in;
        final BufferedReader out;
        final int tools;
        int instructions;
        int calls;
        int written;
        int read;

        Server(ProcessBuilder builder) throws IOException {
            process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
            in = process.outputWriter(UTF_8);
            out = process.inputReader(UTF_8);
            ObjectNode hello = object("protocolVersion", "2025-06-18", "capabilities", Map.of())
                    .set("clientInfo", object("name", "bench", "version", "1"));
            instructions = bytes(ask("initialize", hello).path("instructions").asString(""));
            in.write("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
            tools = bytes(ask("tools/list", Map.of()));
        }

        JsonNode ask(String method, Object params) throws IOException {
            in.write(WorkLedger.rpc(method, params) + "\n");
            in.flush();
            JsonNode reply = Json.object();
            while (!reply.has("result") && !reply.has("error")) {
                // Task Master prints warnings among its messages.
                String line = out.readLine();
                reply = line.startsWith("{") ? Json.MAPPER.readTree(line) : reply;
            }
            WorkLedger.check(!reply.has("error") && !reply.at("/result/isError").asBoolean(false), reply.toString());
            return reply.path("result");
        }

        String call(String tool, Object... pairs) throws IOException {
            ObjectNode arguments = object(pairs);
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
}
