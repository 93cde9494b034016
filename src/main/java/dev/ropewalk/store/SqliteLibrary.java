package dev.ropewalk.store;

import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library. The driver unpacks it into a file that it deletes only if the JVM exits in good order.
 * A loaded library needs no file, so this deletes it at once.
 */
final class SqliteLibrary {
    private static final String FOLDER = "org.sqlite.tmpdir";

    private SqliteLibrary() {}

    static synchronized void load() {
        String temporary = System.getProperty("java.io.tmpdir");
        try {
            Path folder = Files.createTempDirectory("ropewalk-sqlite");
            try {
                System.setProperty(FOLDER, folder.toString());
                SQLiteJDBCLoader.initialize();
            } finally {
                Folders.delete(folder);
            }
        } catch (Exception e) {
            throw Problem.invalid(
                    "Cannot load SQLite from the temporary folder " + temporary + ": " + e,
                    "Name one that may be written and run from: ROPEWALK_JAVA_OPTS=-Djava.io.tmpdir=DIR.");
        }
    }
}
