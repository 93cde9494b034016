package dev.ropewalk.core;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The one door to every operation. A surface turns its request into a {@link Call} and holds no rule of its own. */
public interface Dispatcher {
    /**
     * What a surface knows of a request before it looks at the operation.
     *
     * @param secret the bearer key, token or sign-in cookie
     * @param project a key or id; absent for a hub operation, or to mean the credential's only project
     * @param traceId the {@code X-Request-ID}
     * @param mcpPath the MCP address called, to which a connector's token is bound
     */
    record Entry(
            @Nullable String secret,
            @Nullable String project,
            Surface surface,
            String traceId,
            @Nullable String mcpPath) {
        public Entry(@Nullable String secret, @Nullable String project, Surface surface, String traceId) {
            this(secret, project, surface, traceId, null);
        }

        /** The same request, about another project. */
        public Entry in(@Nullable String other) {
            return new Entry(secret, other, surface, traceId, mcpPath);
        }

        @Override
        public String toString() {
            return surface + " " + traceId;
        }
    }

    /** A call of one operation. */
    record Call(Entry entry, String operation, JsonNode arguments) {}

    /** Runs the call and returns its output record, or a replay's JSON. A refusal is a {@link Problem}. */
    Object call(Call call);

    /** Runs an operation whose arguments are a record or a map, and whose output record is known. */
    default <T> T call(Entry entry, String operation, Object arguments, Class<T> output) {
        Object result = call(new Call(entry, operation, Json.tree(arguments)));
        return output.isInstance(result) ? output.cast(result) : Json.MAPPER.convertValue(result, output);
    }
}
