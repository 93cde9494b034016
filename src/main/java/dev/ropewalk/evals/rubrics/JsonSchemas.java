package dev.ropewalk.evals.rubrics;

import com.google.re2j.Pattern;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.ropewalk.core.Json;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** JSON Schema, with patterns that run in linear time and references that never leave the schema. */
final class JsonSchemas {
    private JsonSchemas() {}

    /** A function from JSON text to its first fault. */
    static Function<String, Optional<String>> compile(JsonNode definition) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .regularExpressionFactory(regex -> {
                    Pattern pattern = Pattern.compile(regex);
                    return text -> pattern.matcher(text).find();
                })
                .build();
        Schema schema = SchemaRegistry.withDefaultDialect(
                        SpecificationVersion.DRAFT_2020_12,
                        registry -> registry.schemaRegistryConfig(config)
                                .schemaLoader(loader -> loader.fetchRemoteResources(false)
                                        .allow(iri -> iri.toString()
                                                .matches("https?://json-schema\\.org/.*|classpath:draft.*"))))
                .getSchema(definition);
        schema.initializeValidators();
        return text -> {
            try {
                JsonNode value = Json.exact().readTree(text);
                return value.isMissingNode()
                        ? Optional.of("The output is empty.")
                        : schema.validate(value).stream().findFirst().map(Object::toString);
            } catch (JacksonException _) {
                return Optional.of("The output is not JSON.");
            }
        };
    }
}
