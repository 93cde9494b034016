package dev.ropewalk.access;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The stored results that make a command happen once. */
public final class Receipts {
    public static final Retention RETENTION =
            new Retention("receipts", "project_id, agent_id, request_id", "at", Duration.ofDays(30));
    private static final String AUTHORIZED = "execution_authorized";

    public record Receipt(
            String operation,
            String fingerprint,
            String result,
            @Nullable String task,
            @Nullable String workstream,
            Instant at) {
        /** The first result, marked so that nobody takes it for leave to act again. */
        public ObjectNode replay() {
            ObjectNode reply = Json.read(result, ObjectNode.class);
            reply.put("replayed", true).put("committed_at", at.toString());
            if (reply.path(AUTHORIZED).asBoolean(false)) {
                reply.put(
                        "next",
                        "This repeats an earlier answer and authorizes nothing. If that execution never began, report it"
                                + " with execution.report as cancelled, then call execution.start with a new request_id.");
            }
            return reply.put(AUTHORIZED, false);
        }
    }

    private Receipts() {}

    /** The caller's receipt, unless it is about work that the caller may no longer see. */
    public static Optional<Receipt> find(Tx tx, Caller caller, String requestId) {
        Optional<Receipt> found = tx.one(
                "select operation, fingerprint, result, task, workstream, at from receipts"
                        + " where project_id = ? and agent_id = ? and request_id = ?",
                row -> new Receipt(
                        row.text("operation"),
                        row.text("fingerprint"),
                        row.text("result"),
                        row.textOrNull("task"),
                        row.textOrNull("workstream"),
                        row.time("at")),
                projectOf(caller),
                caller.agentId(),
                requestId);
        found.ifPresent(receipt -> {
            if (receipt.task() != null) {
                if (!caller.sees(receipt.workstream())) {
                    throw Problem.notFound("task", receipt.task(), "It is outside your workstreams now.");
                }
                caller.subject().note(receipt.task(), receipt.workstream());
            }
        });
        return found;
    }

    public static void save(
            Tx tx, Caller caller, String requestId, String operation, String fingerprint, String result) {
        tx.update(
                "insert into receipts (project_id, agent_id, request_id, fingerprint, operation, result, task, workstream, at)"
                        + " values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                projectOf(caller),
                caller.agentId(),
                requestId,
                fingerprint,
                operation,
                result,
                caller.subject().task(),
                caller.subject().workstream(),
                tx.now());
    }

    private static long projectOf(Caller caller) {
        return caller.place() == null ? Store.HUB : caller.projectId();
    }
}
