package dev.ropewalk.server;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Shape;
import dev.ropewalk.testing.Job;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Arguments of the right shape for any operation, which name nothing that exists. */
final class Samples {
    private static final List<String> TEXTS = List.of("sample", Job.HEAD, "sample@example.com", "1");

    private Samples() {}

    static ObjectNode required(Shape.Struct shape) {
        ObjectNode arguments = Json.object();
        shape.fields().values().stream()
                .filter(Shape.Field::required)
                .forEach(field -> arguments.set(field.name(), of(field.shape())));
        return arguments;
    }

    static JsonNode of(Shape shape) {
        return Json.tree(
                switch (shape) {
                    case Shape.Text text ->
                        TEXTS.stream()
                                .filter(it -> text.pattern() == null
                                        || text.pattern().matcher(it).matches())
                                .findFirst()
                                .orElse("sample");
                    case Shape.Whole whole -> Math.max(whole.min(), 0);
                    case Shape.Decimal _ -> 0.5;
                    case Shape.Flag _ -> false;
                    case Shape.Time _ -> "2027-01-01T00:00:00Z";
                    case Shape.Binary _ -> "AAAA";
                    case Shape.Choice choice -> choice.words().getFirst();
                    case Shape.ListOf list -> List.of(of(list.item()));
                    case Shape.MapOf _, Shape.Opaque _ -> Map.of();
                    case Shape.Struct struct -> required(struct);
                });
    }
}
