package dev.ropewalk.store;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Whole copies of a SQLite hub's database: into a file, or into PostgreSQL. */
public final class Copies {
    public static final String FILE = "ropewalk.db";
    private static final int BATCH_ROWS = 1_000;
    private static final int BATCH_BYTES = 8 << 20;

    private Copies() {}

    /** Copies one snapshot of a database, which may be in use, into an empty file. */
    public static void snapshot(Path database, Path target) {
        SqliteLibrary.load();
        try (Connection source = DriverManager.getConnection("jdbc:sqlite:" + database.toUri() + "?mode=ro");
                Statement statement = source.createStatement();
                PreparedStatement copy = source.prepareStatement("vacuum into ?")) {
            statement.executeQuery("select version from flyway_schema_history").close();
            copy.setString(1, target.toString());
            copy.execute();
        } catch (SQLException e) {
            throw Problem.invalid(
                    "Cannot copy " + database + ": " + e.getMessage(),
                    "Check that it is a whole Ropewalk database, and that the disk has room.");
        }
    }

    /**
     * Copies every row into an empty PostgreSQL database, in one transaction, and returns how many there were.
     *
     * @param finish runs last in that transaction, to make what cannot be copied
     */
    public static long move(Store from, Store to, Consumer<Tx> finish) {
        // Creation order, in which each table comes after those that it refers to. Word indexes have no rows to read.
        List<String> tables = from.read(tx -> tx.list(
                "select s.name from sqlite_schema s join pragma_table_list l on l.name = s.name where l.type = 'table'"
                        + " and s.name not like 'sqlite_%' and s.name <> 'flyway_schema_history' order by s.rowid",
                row -> row.text("name")));
        try (Connection source = from.database().dataSource().getConnection();
                Connection target = to.database().dataSource().getConnection()) {
            target.setAutoCommit(false);
            Tx tx = new Tx(to.database(), new Link(target), true, to.database()::now);
            if (tx.exists("select 1 from members")) {
                throw Problem.conflict(
                        "database_not_empty",
                        "That PostgreSQL database already holds a hub.",
                        "Give an empty one, on which no hub has been started.");
            }
            long rows = 0;
            for (String table : tables) {
                rows += copy(source, target, table);
            }
            tx.list(
                            "select table_name, column_name from information_schema.columns where is_identity = 'YES' and table_schema = current_schema",
                            row -> "select setval(pg_get_serial_sequence('%1$s', '%2$s'), max(%2$s)) as n from %1$s"
                                    .formatted(row.text("table_name"), row.text("column_name")))
                    .forEach(tx::number);
            finish.accept(tx);
            tx.update("analyze");
            target.commit();
            return rows;
        } catch (SQLException e) {
            throw Problem.invalid(
                    "The copy failed, and PostgreSQL was left empty: " + Texts.cut(String.valueOf(e.getMessage()), 400),
                    "Mend that, and run it again.");
        }
    }

    private static long copy(Connection source, Connection target, String table) throws SQLException {
        try (Statement select = source.createStatement();
                ResultSet rows = select.executeQuery("select * from " + table)) {
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                columns.add('"' + rows.getMetaData().getColumnName(i) + '"');
            }
            try (PreparedStatement insert = target.prepareStatement("insert into " + table + " ("
                    + String.join(",", columns) + ") values (" + Tx.marks(columns.size()) + ")")) {
                long count = 0;
                for (long bytes = 0; rows.next(); ) {
                    for (int i = 1; i <= columns.size(); i++) {
                        Object value = rows.getObject(i);
                        bytes += value instanceof byte[] blob
                                ? blob.length
                                : String.valueOf(value).length();
                        insert.setObject(i, value);
                    }
                    insert.addBatch();
                    if (++count % BATCH_ROWS == 0 || bytes > BATCH_BYTES) {
                        insert.executeBatch();
                        bytes = 0;
                    }
                }
                insert.executeBatch();
                return count;
            }
        }
    }
}
