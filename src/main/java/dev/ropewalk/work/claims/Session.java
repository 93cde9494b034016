package dev.ropewalk.work.claims;

import dev.ropewalk.core.Json;
import dev.ropewalk.store.Row;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One agent's durable work on one task.
 *
 * @param fence the last one that it was given; 0 before its first claim
 */
public record Session(
        String id,
        long taskId,
        String memberId,
        String agentId,
        @Nullable ObjectNode clientInfo,
        long fence,
        @Nullable String contextHash,
        Instant startedAt,
        Instant lastActive,
        @Nullable Instant endedAt) {
    public static final String CLIENT_DOC = "What is known of the agent, such as its `name`, `version` and `model`.";

    static Session read(Row row) throws SQLException {
        String client = row.textOrNull("client_info");
        return new Session(
                row.text("id"),
                row.number("task_id"),
                row.text("member_id"),
                row.text("agent_id"),
                client == null ? null : Json.read(client, ObjectNode.class),
                row.number("fence"),
                row.textOrNull("context_hash"),
                row.time("started_at"),
                row.time("last_active"),
                row.timeOrNull("ended_at"));
    }
}
