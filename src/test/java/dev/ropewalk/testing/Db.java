package dev.ropewalk.testing;

/** The databases that every suite runs on. */
public enum Db {
    SQLITE,
    POSTGRESQL;

    /** The URL of a new, empty database; null for SQLite, which needs only a folder. */
    public String newUrl() {
        return this == SQLITE ? null : ThrowawayPostgres.newDatabase();
    }
}
