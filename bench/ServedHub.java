import dev.ropewalk.core.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The built jar, serving in a process of its own with a 256 MB heap. ROPEWALK_JAVA_OPTS is passed on to it. */
final class ServedHub implements AutoCloseable {
    /** A folder that is deleted with the hub. */
    final Path scratch = Files.createTempDirectory("ropewalk-bench");

    final Path data;
    final Process process;
    final URI url;
    final String key;

    /** A new hub, on the PostgreSQL of ROPEWALK_DATABASE_URL if that is set. */
    ServedHub(int rateLimit) throws Exception {
        this(null, System.getenv("ROPEWALK_DATABASE_URL"), rateLimit);
    }

    ServedHub(Path kept, String databaseUrl, int rateLimit) throws Exception {
        data = kept == null ? scratch.resolve("hub") : kept;
        Files.deleteIfExists(data.resolve("hub.json"));
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-Xmx256m"));
        command.addAll(List.of(System.getenv()
                .getOrDefault("ROPEWALK_JAVA_OPTS", "-XX:+UseG1GC")
                .split(" ")));
        command.addAll(List.of("-jar", "target/ropewalk.jar", "serve", "--port", "0"));
        command.addAll(List.of("--rate-limit", "" + rateLimit, "--data", data.toString()));
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().compute("ROPEWALK_DATABASE_URL", (_, _) -> databaseUrl);
        process = builder.redirectOutput(scratch.resolve("log").toFile()).start();
        while (!Files.exists(data.resolve("hub.json"))) {
            Figures.check(process.isAlive(), Files.readString(scratch.resolve("log")));
            Thread.sleep(50);
        }
        url = URI.create(
                Json.MAPPER.readTree(data.resolve("hub.json")).path("api_base").asString());
        key = Files.readString(data.resolve("owner.key")).strip();
    }

    /** A new connection, as the owner. */
    Line line() {
        return new Line(url, key);
    }

    /** Runs a program to its end, and returns what it printed. */
    static String run(ProcessBuilder program) throws IOException {
        Process process = program.redirectErrorStream(true).start();
        String output = process.inputReader().readAllAsString();
        Figures.check(process.onExit().join().exitValue() == 0, program.command() + ": " + output);
        return output;
    }

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        Files.readAllLines(scratch.resolve("log")).stream()
                .filter(line -> line.matches(".*(WARN|ERROR|Error).*"))
                .forEach(System.out::println);
        run(new ProcessBuilder("rm", "-rf", scratch.toString()));
    }
}
