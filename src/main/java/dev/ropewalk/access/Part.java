package dev.ropewalk.access;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Some operations, and the toolset to which they belong.
 *
 * @param holders objects whose public methods are marked {@link Op}
 * @param groups for each MCP tool that takes an {@code op}, the first words of its description
 * @param before runs in each of these operations' transactions, once the caller is authorized
 */
public record Part(String toolset, List<Object> holders, Map<String, String> groups, BiConsumer<Tx, Caller> before) {
    public static Part of(String toolset, Object... holders) {
        return new Part(toolset, List.of(holders), Map.of(), (_, _) -> {});
    }
}
