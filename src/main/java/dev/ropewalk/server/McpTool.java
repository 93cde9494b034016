package dev.ropewalk.server;

import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Arguments;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Shape;
import dev.ropewalk.core.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool: one operation, or a group of them that is told apart by {@code op}.
 *
 * @param introduction how a group's description begins; absent for a single operation
 */
record McpTool(String name, @Nullable String introduction, List<Operation> operations) {
    static final String OP = "op";
    static final String PROJECT = "project";
    /** Gemini CLI adds this argument to every tool and sends it on. */
    static final String HOSTS_OWN = "wait_for_previous";

    static Map<String, McpTool> all(Registry registry) {
        Map<String, List<Operation>> byTool = registry.operations().stream()
                .filter(Operation::isOnMcp)
                .collect(Collectors.groupingBy(
                        operation -> operation.declared().tool(), LinkedHashMap::new, Collectors.toList()));
        Map<String, McpTool> tools = new LinkedHashMap<>();
        byTool.forEach((name, operations) ->
                tools.put(name, new McpTool(name, registry.group(name).orElse(null), operations)));
        return tools;
    }

    String toolset() {
        return operations.getFirst().toolset();
    }

    boolean has(String op) {
        return operations.stream().anyMatch(operation -> operation.name().equals(op));
    }

    boolean isReadOnly() {
        return operations.stream()
                .noneMatch(operation ->
                        operation.isCommand() || operation.declared().openWorld());
    }

    /** Its entry in {@code tools/list}, with only what those scopes allow; nothing if they allow none of it. */
    Optional<ObjectNode> definition(Set<Scope> scopes, boolean takesProject) {
        List<Operation> allowed = operations.stream()
                .filter(operation -> operation.isAllowedBy(scopes))
                .toList();
        // A group is not worth its bytes for the few operations that every credential may call.
        if (allowed.stream()
                .allMatch(
                        operation -> introduction != null && operation.scopes().isEmpty())) {
            return Optional.empty();
        }
        Op first = allowed.getFirst().declared();
        ObjectNode tool = Json.object().put("name", name);
        ObjectNode schema =
                introduction == null ? Schemas.LEAN.of(allowed.getFirst().input()) : flatSchema(allowed);
        if (introduction == null) {
            tool.put("description", first.hint().isEmpty() ? first.doc() : first.hint());
        } else {
            tool.put(
                    "description",
                    introduction + allowed.stream().map(McpTool::line).collect(joining()));
        }
        ObjectNode properties = schema.withObjectProperty("properties");
        if (allowed.getFirst().isCommand()) {
            properties
                    .putObject(Operation.REQUEST_ID)
                    .put("type", "string")
                    .put("description", "Unique; resend it to retry safely");
        }
        if (takesProject && !first.hub() && !properties.has(PROJECT)) {
            properties.putObject(PROJECT).put("type", "string");
        }
        tool.set("inputSchema", schema);
        tool.putObject("annotations")
                .put("readOnlyHint", isReadOnly())
                .put("destructiveHint", false)
                .put("idempotentHint", isReadOnly())
                .put("openWorldHint", first.openWorld());
        return Optional.of(tool);
    }

    private static String line(Operation operation) {
        String hint = operation.declared().hint();
        return "\n" + operation.name() + "(" + operation.signature() + ")" + (hint.isEmpty() ? "" : " " + hint);
    }

    /** Model APIs refuse a union at a schema's root, so all the operations' arguments lie side by side. */
    private static ObjectNode flatSchema(List<Operation> operations) {
        ObjectNode schema = Json.object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        ArrayNode names = properties.putObject(OP).put("type", "string").putArray("enum");
        for (Operation operation : operations) {
            names.add(operation.name());
            for (Shape.Field field : operation.input().fields().values()) {
                ObjectNode own = Schemas.LEAN.of(field);
                ObjectNode shared = properties.withObjectProperty(field.name());
                List<JsonNode> words = Stream.concat(
                                shared.path("enum").valueStream(),
                                own.path("enum").valueStream())
                        .distinct()
                        .toList();
                shared.setAll(own);
                if (!words.isEmpty()) {
                    shared.putArray("enum").addAll(words);
                }
            }
        }
        schema.putArray("required").add(OP);
        return schema;
    }

    /** Picks the operation, and leaves in the arguments only what is that operation's to judge. */
    Operation select(ObjectNode arguments) {
        arguments.remove(HOSTS_OWN);
        if (introduction == null) {
            return operations.getFirst();
        }
        String asked = arguments.path(OP).stringValue("");
        for (Operation operation : operations) {
            if (operation.name().equals(asked)) {
                arguments.remove(OP);
                // A model may fill the other operations' arguments with null or "".
                arguments.removeIf(Arguments::isAbsent);
                return operation;
            }
        }
        List<String> names = operations.stream().map(Operation::name).toList();
        throw Problem.invalidField(
                        OP,
                        asked.isEmpty() ? "is required" : "cannot be " + Texts.quote(asked) + " in " + name,
                        "Use one of `details.operations`; queries and commands have a tool each.")
                .with(
                        "nearest",
                        asked.isEmpty() ? null : Texts.nearest(asked, names).orElse(null))
                .with("operations", names);
    }
}
