package dev.ropewalk.store;

import dev.ropewalk.core.Problem;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Keeps nodes and a restore of PostgreSQL apart. A restore's last step must come after every old node, and before any new. */
public final class Placement {
    private Placement() {}

    /** Refuses a database that was restored from a dump, since its leases and fences may have been superseded. */
    public static void settle(Store store) {
        if (store.database() instanceof Postgres) {
            store.write(Store.HUB, tx -> {
                String here = store.instance(tx);
                tx.update("insert into placement select ? where not exists (select 1 from placement)", here);
                if (!tx.exists("select 1 from placement where instance = ?", here)) {
                    throw Problem.conflict(
                            "restore_unfinished",
                            "This database was restored from a dump, and the restore is not finished.",
                            "Run `ropewalk restore --finish` with the same ROPEWALK_DATABASE_URL, then start again.");
                }
                return true;
            });
        }
    }

    /** Part of finishing a restore. */
    public static void forget(Tx tx) {
        tx.update("delete from placement");
    }

    /** Call it before this process opens the database, or it counts too. */
    public static void requireNoNodes(String url) {
        try (Connection connection = PostgresUrl.dataSource(url).getConnection();
                ResultSet node = connection
                        .createStatement()
                        .executeQuery("select 1 from pg_stat_activity where application_name = 'ropewalk'"
                                + " and datname = current_database() and pid <> pg_backend_pid()")) {
            if (node.next()) {
                throw Problem.conflict(
                        "already_running",
                        "A node is serving this database, and finishing a restore would end its agents' sessions.",
                        "Check that ROPEWALK_DATABASE_URL names the restored database, and stop its nodes first.");
            }
        } catch (SQLException e) {
            throw Postgres.unreachable(e);
        }
    }
}
