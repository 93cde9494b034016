import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Plays the lines of everything.txt, which explains them, against one hub, and times each. */
final class Script {
    private static final Pattern STEP = Pattern.compile("(-?)(\\S+) (.*?)(?: => (.*))?");
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)");

    private final String where;
    private final ServedHub hub;
    private final GrownProject project;
    private final Map<String, Operation> operations;
    private final Figures figures;
    private Line line;
    private final Random random = new Random();
    private final Map<String, String> known = new HashMap<>();

    Script(String where, ServedHub hub, GrownProject project, Map<String, Operation> operations, Figures figures)
            throws IOException {
        this.where = where;
        this.hub = hub;
        this.project = project;
        this.operations = operations;
        this.figures = figures;
        known.putAll(Map.of(
                "owner",
                hub.key,
                "hub",
                hub.url.resolve("/").toString(),
                "repo",
                Path.of("").toAbsolutePath().toString()));
        Files.writeString(hub.scratch.resolve("cases"), GrownProject.cases());
        Files.writeString(hub.scratch.resolve("results"), GrownProject.results(-1));
    }

    void round(List<String> steps, boolean overMcp) throws IOException {
        line = hub.line();
        known.put("new", UUID.randomUUID().toString().substring(0, 8));
        known.put("sha", UUID.randomUUID().toString().replace("-", "") + "00000000");
        known.put("old", "" + (2 + random.nextInt(project.worked() - 1)));
        known.put("file", "" + random.nextInt(project.files()));
        known.put("dir", "" + Integer.parseInt(known.get("file")) / 30);
        known.put("topic", "branch" + random.nextInt(project.branches()));
        known.put("someone", "member" + random.nextInt(project.members()));
        for (String step : steps) {
            Matcher parts = STEP.matcher(step);
            Figures.check(parts.matches(), "Cannot read " + step);
            String what = filled(parts.group(3));
            boolean timed = parts.group(1).isEmpty();
            JsonNode reply = switch (parts.group(2)) {
                case "ropewalk" -> command(what, timed ? "CLI " + parts.group(3) : null);
                case "sh" -> Json.tree(ServedHub.run(shell(what)));
                case "upload" -> Line.object("upload", upload(what));
                default -> call(parts.group(2), what, overMcp, timed ? parts.group(3) : null);
            };
            reply.propertyStream()
                    .filter(field -> field.getValue().isValueNode())
                    .forEach(field -> known.put(field.getKey(), field.getValue().asString()));
            for (String kept :
                    parts.group(4) == null ? new String[0] : parts.group(4).split(" ")) {
                known.put(
                        kept.split("=")[0], reply.requiredAt(kept.split("=")[1]).asString());
            }
        }
        line.close();
    }

    String filled(String text) {
        return VARIABLE.matcher(text).replaceAll(name -> Matcher.quoteReplacement(value(name.group(1))));
    }

    private String value(String name) {
        Figures.check(known.containsKey(name), "No reply has given $" + name);
        return known.get(name);
    }

    private String upload(String file) throws IOException {
        line.key = hub.key;
        return GrownProject.upload(line, file, Files.readAllBytes(hub.scratch.resolve(file)));
    }

    private JsonNode call(String who, String what, boolean overMcp, String label) {
        String[] words = what.split(" ", 2);
        Operation operation = operations.get(words[0]);
        Figures.check(operation != null, "There is no operation " + words[0]);
        ObjectNode arguments = Json.read(words.length == 1 ? "{}" : words[1], ObjectNode.class);
        if (operation.isCommand()) {
            arguments.putIfAbsent(Operation.REQUEST_ID, Json.tree(UUID.randomUUID()));
        }
        line.key = value(who);
        String tool = operation.declared().tool();
        boolean mcp = overMcp && operation.isOnMcp() && label != null;
        JsonNode reply = mcp
                ? line.mcp("main", tool, tool.equals(words[0]) ? arguments : arguments.put("op", words[0]))
                : line.rest(operation.declared().hub() ? null : "main", words[0], arguments);
        if (label != null) {
            figures.add((mcp ? "MCP " : "REST ") + label, where, line.took);
        }
        return reply;
    }

    private JsonNode command(String words, String label) throws IOException {
        ProcessBuilder command = shell("exec \"" + value("repo") + "/ropewalk\" " + words);
        long start = System.nanoTime();
        String output = ServedHub.run(command);
        if (label != null) {
            figures.add(label, where, System.nanoTime() - start);
        }
        line.close(); // The hub would close it as idle.
        line = hub.line();
        int json = output.indexOf('{');
        return words.endsWith("--format json")
                ? Json.MAPPER.readTree(output.substring(json, output.lastIndexOf('}') + 1))
                : Json.object();
    }

    private ProcessBuilder shell(String command) {
        var builder = new ProcessBuilder("sh", "-c", command).directory(hub.scratch.toFile());
        builder.environment().keySet().retainAll(List.of("PATH", "JAVA_HOME"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        hub.scratch.toString(),
                        "ROPEWALK_API_BASE",
                        hub.url.toString(),
                        "ROPEWALK_API_KEY",
                        hub.key,
                        "ROPEWALK_PROJECT",
                        "main",
                        "ROPEWALK_BENCHMARK",
                        "quiz",
                        "ROPEWALK_BENCHMARK_VERSION",
                        "v1"));
        return builder;
    }
}
