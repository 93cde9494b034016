package dev.ropewalk.core;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** All that is known of an operation without running it. Every surface is derived from this. */
public record Operation(Op declared, String toolset, Class<?> inputType, Shape.Struct input, Class<?> outputType) {
    /** The argument that any command may carry, so that sending it twice has one effect. */
    public static final String REQUEST_ID = "request_id";

    public String name() {
        return declared.name();
    }

    public boolean isCommand() {
        return declared.kind() == Op.Kind.COMMAND;
    }

    public boolean isOnMcp() {
        return !declared.tool().isEmpty();
    }

    public List<Scope> scopes() {
        return List.of(declared.scope());
    }

    public boolean isAllowedBy(Set<Scope> held) {
        return scopes().isEmpty() || scopes().stream().anyMatch(held::contains);
    }

    public boolean isAllowedFor(Caller caller) {
        return isAllowedBy(caller.scopes()) || (declared.forSelf() && caller.isPerson());
    }

    public Shape.Struct output() {
        return Shapes.of(outputType);
    }

    /** The input record for these arguments, or a problem that names the field at fault. */
    public Object bind(JsonNode arguments) {
        return Json.MAPPER.treeToValue(Arguments.checked(input, arguments), inputType);
    }

    /** The arguments' names, the optional ones marked with a question mark. */
    public String signature() {
        return input.fields().values().stream()
                .map(field -> field.required() ? field.name() : field.name() + "?")
                .collect(Collectors.joining(","));
    }
}
