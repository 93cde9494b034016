package dev.ropewalk.server;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Shape;
import tools.jackson.databind.node.ObjectNode;

/** JSON Schema for a {@link Shape}, in two sizes. */
enum Schemas {
    /** With every description and limit, for OpenAPI. */
    FULL,
    /** With only what a model needs, for {@code tools/list}. The hub's refusals teach it the limits. */
    LEAN;

    /** A nested record with more fields than this is explained by its hint, which costs fewer bytes. */
    private static final int LEAN_FIELDS = 7;

    ObjectNode of(Shape.Struct struct) {
        ObjectNode schema = Json.object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (Shape.Field field : struct.fields().values()) {
            properties.set(field.name(), of(field));
            if (field.required()) {
                schema.withArrayProperty("required").add(field.name());
            }
        }
        return schema;
    }

    ObjectNode of(Shape.Field field) {
        String description = this == FULL && !field.doc().isEmpty() ? field.doc() : field.hint();
        ObjectNode schema = of(field.shape());
        return description.isEmpty() ? schema : schema.put("description", description);
    }

    private ObjectNode of(Shape shape) {
        ObjectNode schema = Json.object();
        ObjectNode limits = Json.object();
        switch (shape) {
            case Shape.Text text -> {
                schema.put("type", "string");
                limits.put("maxLength", text.max());
            }
            case Shape.Whole(long min, long max) -> {
                schema.put("type", "integer");
                limits.put("minimum", min).put("maximum", max);
            }
            case Shape.Decimal _ -> schema.put("type", "number");
            case Shape.Flag _ -> schema.put("type", "boolean");
            case Shape.Time _ -> schema.put("type", "string").put("format", "date-time");
            case Shape.Binary _ -> schema.put("type", "string").put("contentEncoding", "base64");
            case Shape.Choice choice -> schema.put("type", "string").set("enum", Json.tree(choice.words()));
            case Shape.ListOf(Shape item, int max) -> {
                schema.put("type", "array").set("items", of(item));
                limits.put("maxItems", max);
            }
            case Shape.MapOf(Shape value, int max) -> {
                schema.put("type", "object").set("additionalProperties", of(value));
                limits.put("maxProperties", max);
            }
            case Shape.Struct struct ->
                schema.setAll(
                        this == LEAN && struct.fields().size() > LEAN_FIELDS
                                ? Json.object().put("type", "object")
                                : of(struct));
            case Shape.Opaque opaque -> {
                if (opaque.objectOnly()) {
                    schema.put("type", "object");
                }
            }
        }
        return this == FULL ? schema.setAll(limits) : schema;
    }
}
