package dev.ropewalk.code.intake;

import dev.ropewalk.store.Tx;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A project's upstream repository.
 *
 * @param error why the last fetch failed, if it did
 */
public record Mirror(
        String url,
        @Nullable String credentialEnv,
        @Nullable Instant fetchedAt,
        @Nullable String error) {
    public static Optional<Mirror> of(Tx tx, long project) {
        return tx.one(
                "select url, credential_env, fetched_at, error from mirrors where project_id = ?",
                row -> new Mirror(
                        row.text("url"),
                        row.textOrNull("credential_env"),
                        row.timeOrNull("fetched_at"),
                        row.textOrNull("error")),
                project);
    }

    /** Has the project's mirror, if any, fetched within seconds. For the transaction that names a new commit. */
    public static void fetchSoon(Tx tx, long project) {
        tx.update("update mirrors set tried_at = 0 where project_id = ?", project);
    }
}
