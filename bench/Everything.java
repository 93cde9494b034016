import dev.ropewalk.cli.Main;
import dev.ropewalk.core.Operation;
import dev.ropewalk.server.Hub;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Times every operation through REST and MCP, every command and every page, on a small project and on a large one, in two
 * hubs that take turns. It fails if the registry has an operation, or the command line a command, that everything.txt
 * leaves out. The large project takes minutes to grow, so it is kept in DIR. With the URL of a PostgreSQL on which
 * it may create databases, both projects are moved there first; that needs psql.
 *
 * <p>./ropewalk --version && java -cp target/ropewalk.jar bench/Everything.java DIR all|SECTION[,SECTION] [POSTGRESQL_URL]
 */
public final class Everything {
    static final List<String> SIZES = List.of("small", "large");

    final Figures figures = new Figures();
    final Map<String, Operation> operations = new LinkedHashMap<>();
    final List<String> lines = Files.readAllLines(Path.of("bench/everything.txt")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();

    Everything() throws Exception {}

    void main(String[] arguments) throws Exception {
        Path kept = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath());
        String postgresql = arguments.length > 2 ? arguments[2] : null;
        ServedHub.run(new ProcessBuilder("sh", "-c", "rm -rf small small.* registry").directory(kept.toFile()));
        try (Hub hub = Hub.start(
                new Hub.Settings(kept.resolve("registry"), "127.0.0.1", 0, null, "main", null, 0, null, null, null))) {
            hub.registry().operations().forEach(operation -> operations.put(operation.name(), operation));
        }
        requireWholeScript();
        try (ServedHub small = serve(kept.resolve("small"), GrownProject.SMALL, postgresql);
                ServedHub large = serve(kept.resolve("large"), GrownProject.LARGE, postgresql)) {
            play(List.of(small, large), List.of(arguments[1].split(",")));
        }
        report();
    }

    void requireWholeScript() {
        List<String> left = Stream.concat(
                        operations.keySet().stream().filter(name -> !hasLine("\\w+ " + name)),
                        commands(Main.commandLine("")).filter(name -> !hasLine("(skip )?" + name)))
                .toList();
        Figures.check(left.isEmpty(), "everything.txt does not time " + left);
    }

    boolean hasLine(String start) {
        return lines.stream().anyMatch(line -> line.matches(start + "([ :].*)?"));
    }

    static Stream<String> commands(CommandLine command) {
        return command.getSubcommands().isEmpty()
                ? Stream.of(command.getCommandSpec().qualifiedName())
                : command.getSubcommands().values().stream().flatMap(Everything::commands);
    }

    static ServedHub serve(Path data, GrownProject project, String postgresql) throws Exception {
        if (!Files.exists(data)) {
            project.grow(data);
        }
        Path moved = data.resolveSibling(data.getFileName() + ".url");
        if (postgresql != null && !Files.exists(moved)) {
            String name = "bench_" + data.getFileName() + "_" + System.currentTimeMillis();
            String url = postgresql.replaceFirst("/[^/]*$", "/" + name);
            ServedHub.run(new ProcessBuilder("psql", "-c", "create database " + name, postgresql));
            ServedHub.run(new ProcessBuilder("./ropewalk", "migrate", "--data", data.toString(), "--to", url));
            Files.writeString(moved, url);
        }
        return new ServedHub(data, postgresql == null ? null : Files.readString(moved), 0);
    }

    void play(List<ServedHub> hubs, List<String> chosen) throws Exception {
        List<Script> scripts = List.of(
                new Script("small", hubs.getFirst(), GrownProject.SMALL, operations, figures),
                new Script("large", hubs.getLast(), GrownProject.LARGE, operations, figures));
        for (String section : String.join("\n", lines).split("\n(?=\\[)")) {
            String[] head = section.lines().findFirst().orElseThrow().split("[\\[\\] ]+");
            List<String> steps = section.lines()
                    .skip(1)
                    .filter(line -> !line.startsWith("skip "))
                    .toList();
            int rounds = Integer.parseInt(head[2]);
            if (rounds > 1 && !chosen.contains("all") && !chosen.contains(head[1])) {
                continue;
            }
            if (head[1].equals("pages")) {
                visit(hubs, scripts, steps, rounds);
                continue;
            }
            for (int round = 0; round < rounds; round++) {
                for (Script script : scripts) {
                    script.round(steps, round % 2 == 1);
                }
            }
        }
    }

    void visit(List<ServedHub> hubs, List<Script> scripts, List<String> given, int rounds) throws Exception {
        List<Crawler> crawlers = List.of(new Crawler(hubs.getFirst()), new Crawler(hubs.getLast()));
        List<Map<String, String>> pages = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            pages.add(crawlers.get(i)
                    .pages(given.stream().map(scripts.get(i)::filled).toList()));
        }
        for (int round = 0; round < rounds; round++) {
            for (String kind : pages.getFirst().keySet()) {
                for (int i = 0; i < 2 && pages.getLast().containsKey(kind); i++) {
                    long start = System.nanoTime();
                    crawlers.get(i).get(pages.get(i).get(kind));
                    figures.add("page " + kind, SIZES.get(i), System.nanoTime() - start);
                }
            }
        }
    }

    void report() {
        List<String> timed = figures.nanos.keySet().stream()
                .sorted(Comparator.comparing(this::ratio))
                .toList();
        System.out.println("   small ms    large ms  ratio");
        timed.forEach(what -> System.out.printf(
                "%11.2f %11.2f %6.1f  %.110s%n",
                figures.millis(what, "small"), figures.millis(what, "large"), ratio(what), what));
        lines.stream().filter(line -> line.startsWith("skip ")).forEach(System.out::println);
        for (String surface : List.of("REST", "MCP", "CLI", "page")) {
            List<String> own =
                    timed.stream().filter(what -> what.startsWith(surface)).toList();
            if (!own.isEmpty()) {
                System.out.printf(
                        "%s: %d timed, median %.2f ms small and %.2f ms large; %d are more than 3 times slower%n",
                        surface,
                        own.size(),
                        middle(own, "small"),
                        middle(own, "large"),
                        own.stream().filter(what -> ratio(what) > 3).count());
            }
        }
    }

    double middle(List<String> timed, String size) {
        return timed.stream()
                .mapToDouble(what -> figures.millis(what, size))
                .sorted()
                .toArray()[timed.size() / 2];
    }

    double ratio(String what) {
        return figures.millis(what, "large") / figures.millis(what, "small");
    }
}
