package dev.ropewalk.testing;

/** The databases that every suite runs on. */
public enum Db {
    SQLITE,
    POSTGRESQL;

    /** The URL of a new, empty database; null for SQLite, which needs only a folder. */
    public String newUrl() {
        return this == SQLITE ? null : ThrowawayPostgres.newDatabase();
    }

    /** Crashes the PostgreSQL server that all tests share, and returns once it and the shared hub on it serve again. */
    public static void crashPostgresql(Runnable meanwhile) {
        TestHub shared = TestHub.shared(POSTGRESQL);
        ThrowawayPostgres.crash(meanwhile);
        shared.restart();
    }
}
