package dev.ropewalk.work.transfer;

import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.plan.Draft;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A task as its source last had it. What differs from this at the source is news; what differs in the ledger is
 * somebody's work, which an import never overwrites.
 *
 * @param content a hash of its fields
 * @param links a hash of its parent and dependencies
 * @param revision the task's, once that import had changed it
 */
record Baseline(long task, String content, String links, Status status, long revision) {

    /** By ref, for those that have been imported from that origin. */
    static Map<String, Baseline> of(Tx tx, Upload upload, List<String> refs) {
        Where where =
                new Where("project_id = ? and origin = ?", upload.project(), upload.origin()).andAmong("ref", refs);
        Map<String, Baseline> found = new HashMap<>();
        tx.list(
                        "select * from imported_tasks where " + where.sql(),
                        row -> Map.entry(
                                row.text("ref"),
                                new Baseline(
                                        row.number("task_id"),
                                        row.text("content"),
                                        row.text("links"),
                                        row.word("status", Status.class),
                                        row.number("revision"))),
                        where.parameters())
                .forEach(each -> found.put(each.getKey(), each.getValue()));
        return found;
    }

    static String content(Draft draft) {
        return hash(new Draft(draft.contract(), draft.priority(), draft.labels(), draft.workstream(), null));
    }

    static String links(@Nullable Long parent, Collection<Long> dependencies) {
        return parent == null && dependencies.isEmpty() ? "" : hash(parent + " " + new TreeSet<>(dependencies));
    }

    void save(Tx tx) {
        tx.update(
                "update imported_tasks set content = ?, links = ?, status = ?, revision = ? where task_id = ?",
                content,
                links,
                status,
                revision,
                task);
    }

    private static String hash(Object value) {
        return Hashes.sha256(Json.bytes(value)).substring(0, 24);
    }
}
