package dev.ropewalk.server;

import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Op;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Shape;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Writes docs/reference.md. */
final class ReferencePage {
    private static final String OPENING = """
            # Reference
            Every operation, generated from its declaration. [The API](api.md) says how to call one, and
            `GET /v1/openapi.json` has the full schemas. A `?` marks what is optional. Every command also takes `request_id`.
            """;

    private ReferencePage() {}

    static String of(List<Operation> operations) {
        StringBuilder page = new StringBuilder(OPENING);
        operations.stream()
                .collect(Collectors.groupingBy(Operation::toolset, LinkedHashMap::new, Collectors.toList()))
                .forEach((toolset, part) -> {
                    page.append("\n## ").append(toolset).append('\n');
                    part.stream()
                            .sorted(Comparator.comparing(Operation::name))
                            .forEach(operation -> page.append(entry(operation)));
                });
        return page.toString();
    }

    private static String entry(Operation operation) {
        Op declared = operation.declared();
        String scopes = operation.scopes().isEmpty()
                ? "any credential"
                : operation.scopes().stream()
                        .map(scope -> "`" + scope.text() + "`")
                        .collect(joining(" or "));
        StringBuilder text = new StringBuilder("\n### " + operation.name() + "\n" + declared.doc() + "\n\n")
                .append(declared.hub() ? "Hub " : "Project ")
                .append(operation.isCommand() ? "command" : "query")
                .append(" · " + scopes + (declared.forSelf() ? ", or a person for themselves" : ""))
                .append(operation.isOnMcp() ? " · MCP tool `" + declared.tool() + "`\n" : " · not on MCP\n");
        if (!operation.input().fields().isEmpty()) {
            text.append("\n| argument | type | |\n|---|---|---|\n");
            operation
                    .input()
                    .fields()
                    .values()
                    .forEach(field -> text.append("| " + name(field) + " | " + type(field.shape()) + " | "
                            + field.doc().replace("|", "\\|") + " |\n"));
        }
        return text + "\nReturns " + names(operation.output()) + ".\n";
    }

    private static String names(Shape.Struct struct) {
        return struct.fields().isEmpty()
                ? "nothing"
                : struct.fields().values().stream().map(ReferencePage::name).collect(joining(", "));
    }

    private static String name(Shape.Field field) {
        return "`" + field.name() + (field.required() ? "`" : "?`");
    }

    private static String type(Shape shape) {
        return switch (shape) {
            case Shape.Text text -> "text ≤ " + text.max();
            case Shape.Whole(long min, long max) -> max >= Integer.MAX_VALUE ? "integer" : min + " to " + max;
            case Shape.Decimal _ -> "number";
            case Shape.Flag _ -> "boolean";
            case Shape.Time _ -> "time";
            case Shape.Binary _ -> "Base64";
            case Shape.Choice choice ->
                choice.words().stream().map(word -> "`" + word + "`").collect(joining(", "));
            case Shape.ListOf(Shape item, int max) -> "up to " + max + " of " + type(item);
            case Shape.MapOf(Shape value, int max) -> "up to " + max + " names, each " + type(value);
            case Shape.Struct struct -> "{" + names(struct) + "}";
            case Shape.Opaque opaque -> "JSON ≤ " + opaque.maxBytes() + " bytes";
        };
    }
}
