package dev.ropewalk.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** One real PostgreSQL server for the whole test run. */
final class ThrowawayPostgres {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static final Path FOLDER = Scratch.folder();
    private static final int PORT = start();

    private ThrowawayPostgres() {}

    static String newDatabase() {
        String name = "test" + DATABASES.incrementAndGet();
        try (var connection =
                        DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + PORT + "/postgres?user=test");
                var statement = connection.createStatement()) {
            statement.execute("create database " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return "postgresql://test@127.0.0.1:" + PORT + "/" + name;
    }

    /** Stops the server as a crash would, and starts it again after {@code meanwhile}. */
    static void crash(Runnable meanwhile) {
        try {
            stop();
            try {
                meanwhile.run();
            } finally {
                listen(PORT);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int start() {
        try {
            if (ROOT) {
                Files.setOwner(
                        FOLDER,
                        FOLDER.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
            }
            int port = Scratch.freePort();
            run(FOLDER, "initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
            Scratch.atExit(ThrowawayPostgres::stop);
            listen(port);
            return port;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Cannot start PostgreSQL; scripts/test says how to install it", e);
        }
    }

    private static void listen(int port) throws IOException, InterruptedException {
        run(
                FOLDER,
                "pg_ctl",
                "-D",
                "data",
                "-l",
                "log",
                "-w",
                "start",
                "-o",
                "-p " + port
                        + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c max_connections=200");
    }

    private static void stop() throws IOException, InterruptedException {
        run(FOLDER, "pg_ctl", "-D", "data", "-m", "immediate", "stop");
    }

    private static void run(Path folder, String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(ROOT ? List.of("/usr/sbin/runuser", "-u", "postgres", "--") : List.of());
        command.add(find(program));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(program + " failed: " + output);
        }
    }

    /** Debian keeps the server's programs off the PATH. */
    private static String find(String program) throws IOException {
        Path debian = Path.of("/usr/lib/postgresql");
        if (!Files.isDirectory(debian)) {
            return program;
        }
        try (Stream<Path> versions = Files.list(debian)) {
            return versions.map(version -> version.resolve("bin").resolve(program))
                    .filter(Files::isExecutable)
                    .max(Comparator.naturalOrder())
                    .map(Path::toString)
                    .orElse(program);
        }
    }
}
