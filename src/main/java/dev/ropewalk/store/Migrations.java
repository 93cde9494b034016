package dev.ropewalk.store;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Problem;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings the schema to this build's version, from the files under {@code db/}. */
public final class Migrations {
    /** The number of the newest migration. Knowing it lets a usual start skip Flyway, which takes most of a second. */
    public static final int LATEST = 10;

    private Migrations() {}

    static void apply(Store store, Database database) {
        long version = store.read(tx -> tx.exists(database.tableExists(), "flyway_schema_history")
                ? tx.number("select max(cast(version as integer)) as n from flyway_schema_history where success")
                : 0L);
        if (version > LATEST) {
            throw Problem.conflict(
                    "database_newer",
                    "The database is newer than this build: its schema is version " + version + " and this build knows "
                            + LATEST + ". It was left untouched.",
                    "Run the Ropewalk release that last opened it, or a later one.");
        }
        if (version < LATEST) {
            migrate(database);
        }
    }

    private static void migrate(Database database) {
        try {
            Flyway.configure()
                    .dataSource(database.dataSource())
                    .locations("classpath:db/shared", "classpath:db/" + database.name())
                    .placeholders(database.types())
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            throw Problem.invalid(
                    "Cannot make the hub's tables: "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    "The database needs room, and must hold a hub or nothing at all. On PostgreSQL, the URL's user must own it.");
        }
    }
}
