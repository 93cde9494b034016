package dev.ropewalk.work.transfer;

import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A project's import that is under way. Until it is published, its new tasks are rows with the status {@code staged}. */
public record Upload(
        long project,
        String id,
        String memberId,
        String origin,
        boolean dryRun,
        long items,
        long links,
        Instant touchedAt) {
    /** After this long without a call, another import may take its place. */
    static final Duration IDLE = Duration.ofSeconds(10);

    private static final Duration ABANDONED = Duration.ofHours(1);
    private static final int SWEPT_AT_ONCE = 500;

    static Optional<Upload> in(Tx tx, long project) {
        return tx.one(
                "select * from imports where project_id = ?",
                row -> new Upload(
                        project,
                        row.text("id"),
                        row.text("member_id"),
                        row.text("origin"),
                        row.flag("dry_run"),
                        row.number("items"),
                        row.number("links"),
                        row.time("touched_at")),
                project);
    }

    static Optional<Upload> find(Tx tx, Caller caller, String id) {
        return in(tx, caller.projectId())
                .filter(upload -> upload.id().equals(id) && upload.memberId().equals(caller.memberId()));
    }

    /** The caller's upload, noted as still alive. */
    static Upload touch(Tx tx, Caller caller, String id) {
        Upload upload = find(tx, caller, id)
                .orElseThrow(() -> Problem.notFound(
                        "unfinished import", id, "It has ended, or was idle and gave way to another. Import again."));
        tx.update("update imports set touched_at = ? where project_id = ?", tx.now(), upload.project());
        return upload;
    }

    /** From now on it takes no more calls, and any import may clear it away. */
    static void abandon(Tx tx, long project) {
        tx.update("update imports set id = '', touched_at = 0 where project_id = ?", project);
    }

    /** Deletes a little of an abandoned upload, and says whether there is more. */
    static boolean sweep(Tx tx, long project) {
        if (!tx.exists("select 1 from imports where project_id = ? and id = ''", project)) {
            return false;
        }
        List<Long> staged = tx.numbers(
                "select id as n from tasks where project_id = ? and status = 'staged' order by id desc limit ?",
                project,
                SWEPT_AT_ONCE);
        if (!staged.isEmpty()) {
            Staging.unstage(tx, staged);
            return true;
        }
        if (tx.update(
                        "delete from import_items where project_id = ? and seq > (select max(seq) from import_items where project_id = ?) - ?",
                        project,
                        project,
                        SWEPT_AT_ONCE)
                > 0) {
            return true;
        }
        tx.update("delete from imports where project_id = ?", project);
        return false;
    }

    /** Clears away the uploads whose client never came back. */
    public static void sweepAbandoned(Store store) {
        String stale = "select project_id as n from imports where touched_at < ?";
        for (long project : store.read(tx -> tx.numbers(stale, tx.now().minus(ABANDONED)))) {
            boolean more;
            do {
                more = store.write(project, tx -> {
                    if (tx.exists(stale + " and project_id = ?", tx.now().minus(ABANDONED), project)) {
                        abandon(tx, project);
                    }
                    return sweep(tx, project);
                });
            } while (more);
        }
    }
}
