import dev.ropewalk.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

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

    ServedHub served;
    int requestIds;

    void main(String[] arguments) throws Exception {
        served = new ServedHub(0);
        try (ServedHub _ = served) {
            ropewalk();
            if (arguments.length > 0) {
                Path modules = Path.of(arguments[0], "node_modules").toAbsolutePath();
                backlog(modules.resolve("backlog.md-linux-x64/backlog").toString());
                taskMaster(modules.resolve("task-master-ai/dist/mcp-server.js").toString());
            }
        }
    }

    void ropewalk() throws IOException {
        Line line = served.line();
        var tasks = IntStream.rangeClosed(1, TASKS)
                .mapToObj(n -> Map.of("title", title(n), "description", DESCRIPTION, "acceptance", ACCEPTANCE));
        line.rest("main", "task.create_many", Map.of("tasks", tasks.toList()));
        String developer = line.rest("main", "member.add", Map.of("name", "dev", "role", "developer"))
                .required("key")
                .asString();
        for (String project : List.of("main", "")) {
            try (StdioServer everything = bridge(served.key, project, "work,code,evals,teams")) {
                System.out.printf(
                        "tools/list with every scope at %s: %,d bytes%n",
                        project.isEmpty() ? "/mcp" : "a project's address", everything.tools);
            }
        }
        try (StdioServer hub = bridge(developer, "main", "work")) {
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

    void checkpoint(StdioServer hub, JsonNode taken) throws IOException {
        JsonNode hash = taken.path("context_hash");
        command(hub, "session.checkpoint", taken, "context_hash", hash, "summary", PROGRESS, "next_action", NEXT);
    }

    JsonNode command(StdioServer hub, String op, JsonNode taken, Object... pairs) throws IOException {
        List<Object> all = new ArrayList<>(List.of("op", op, "request_id", "expiry-" + ++requestIds));
        if (taken != null) {
            all.addAll(List.of("session_id", taken.path("session_id"), "fence", taken.path("fence")));
        }
        all.addAll(List.of(pairs));
        return Json.MAPPER.readTree(hub.call("work_command", all.toArray()));
    }

    StdioServer bridge(String key, String project, String toolsets) throws IOException {
        String java = System.getProperty("java.home") + "/bin/java";
        var builder = new ProcessBuilder(java, "-jar", "target/ropewalk.jar", "mcp", "--toolsets", toolsets);
        builder.environment()
                .putAll(Map.of(
                        "ROPEWALK_API_BASE", served.url.toString(),
                        "ROPEWALK_API_KEY", key,
                        "ROPEWALK_PROJECT", project));
        return new StdioServer(builder);
    }

    void backlog(String program) throws Exception {
        Path root = Files.createDirectory(served.scratch.resolve("backlog"));
        StdioServer.apart(root, program, "init", "Bench", "--defaults", "--integration-mode", "none", "--no-git")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        try (StdioServer planner = new StdioServer(StdioServer.apart(root, program, "mcp", "start"))) {
            for (int n = 1; n <= TASKS; n++) {
                planner.call(
                        "task_create", "title", title(n), "description", DESCRIPTION, "acceptanceCriteria", ACCEPTANCE);
            }
        }
        try (StdioServer peer = new StdioServer(StdioServer.apart(root, program, "mcp", "start"))) {
            // Its instructions send a model to this guide at the start of every session.
            JsonNode guide = peer.ask("resources/list", Map.of()).at("/resources/0/uri");
            peer.instructions += StdioServer.bytes(peer.ask("resources/read", Map.of("uri", guide))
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

    static void backlogEdits(StdioServer peer, String id) throws IOException {
        peer.call("task_edit", "id", id, "status", "In Progress", "assignee", List.of("dev"));
        peer.call("task_edit", "id", id, "notesAppend", List.of(PROGRESS + " " + NEXT));
        peer.call("task_edit", "id", id, "status", "Done", "finalSummary", SUMMARY);
    }

    /** It notes progress only on a subtask, and through a model of its own, so that step is left out. */
    void taskMaster(String server) throws IOException {
        Path root = served.scratch.resolve("task-master");
        var tasks = IntStream.rangeClosed(1, TASKS)
                .mapToObj(n -> Line.object("id", n, "title", title(n), "description", DESCRIPTION, "status", "pending")
                        .put("testStrategy", String.join(". ", ACCEPTANCE))
                        .put("priority", "medium")
                        .setAll(Line.object("dependencies", List.of(), "subtasks", List.of())));
        try (StdioServer peer = StdioServer.taskMaster(root, server, tasks.toList())) {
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

    static String title(int number) {
        return "Let short links expire, part " + number;
    }
}
