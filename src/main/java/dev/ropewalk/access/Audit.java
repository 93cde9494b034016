package dev.ropewalk.access;

import static dev.ropewalk.core.Op.Kind.QUERY;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Surface;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads access records. */
public final class Audit {
    public record Filter(
            @Arg(Member.DOC) @Nullable String member,
            @Nullable String keyId,
            @Arg(orNumber = true) @Nullable String task,
            @JsonUnwrapped Paging paging) {}

    public record Access(
            long id,
            Instant at,
            String project,
            String action,
            int status,
            String requestId,
            Surface surface,
            @Nullable String memberId,
            @Nullable String member,
            @Nullable String keyId,
            @Nullable String keyLabel,

            @Arg("Whether a person acted, and not an agent.")
            boolean person,

            @Nullable String task) {}

    public record Listed(List<Access> events, @Nullable String nextCursor) {}

    /** Turns any name of a task into the id that records hold. */
    @FunctionalInterface
    public interface TaskIds {
        String of(Tx tx, Caller caller, String name);
    }

    private final TaskIds tasks;

    public Audit(TaskIds tasks) {
        this.tasks = tasks;
    }

    @Op(
            name = "audit.list",
            kind = QUERY,
            scope = {},
            doc = "Access records of the last 90 days, newest first: your own or, with `audit:read`, everybody's.")
    public Listed list(Tx tx, Caller caller, Filter filter) {
        String member = filter.member() == null ? null : memberId(tx, caller, filter.member());
        if (!caller.has(Scope.AUDIT_READ)) {
            if (member != null && !member.equals(caller.memberId())) {
                caller.require(Scope.AUDIT_READ, "read another member's activity");
            }
            member = caller.memberId();
        }
        Where where = new Where("a.project_id = ?", caller.projectId())
                .and("a.id < ?", Page.position(filter.paging().cursor(), Long.MAX_VALUE))
                .andIfGiven("a.credential_id = ?", filter.keyId())
                .andIfGiven("a.task = ?", filter.task() == null ? null : tasks.of(tx, caller, filter.task()))
                // Beside a key or a task, the member's index is the poorer one, and the expression hides it.
                .andIfGiven(
                        filter.keyId() == null && filter.task() == null ? "a.member_id = ?" : "a.member_id || '' = ?",
                        member);
        List<Access> fetched = tx.list(
                "select a.*, m.name, c.label from access_records a left join members m on m.id = a.member_id"
                        + " left join credentials c on c.id = a.credential_id where " + where.sql()
                        + " order by a.id desc limit ?",
                row -> new Access(
                        row.number("id"),
                        row.time("at"),
                        caller.projectKey(),
                        row.text("action"),
                        row.integer("status"),
                        row.text("request_id"),
                        row.word("surface", Surface.class),
                        row.textOrNull("member_id"),
                        row.textOrNull("name"),
                        row.textOrNull("credential_id"),
                        row.textOrNull("label"),
                        row.flag("person"),
                        row.textOrNull("task")),
                where.parameters(Page.fetch(filter.paging().limit())));
        Page<Access> page = Page.of(fetched, filter.paging().limit(), Access::id);
        return new Listed(page.items(), page.nextCursor());
    }

    /** A removed member's records are still found by their id. */
    private static String memberId(Tx tx, Caller caller, String name) {
        boolean hasRecords = tx.exists(
                "select 1 from access_records where project_id = ? and member_id = ?", caller.projectId(), name);
        return hasRecords ? name : Memberships.get(tx, caller.projectId(), name).id();
    }
}
