import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A project of tasks of about 400 bytes. The first fifth is closed, and every fourth depends on the one before. */
final class PlainLedger {
    private static final Random RANDOM = new Random(1);

    private PlainLedger() {}

    static String project(int size) {
        return "p" + size;
    }

    static void fill(ServedHub hub, int size) {
        Line line = hub.line();
        line.rest(null, "project.create", Map.of("key", project(size)));
        for (int from = 1; from <= size; from += 500) {
            var drafts = IntStream.range(from, from + 500)
                    .mapToObj(n -> Line.object(
                            "ref",
                            "r" + n,
                            "title",
                            "Task " + n + " item" + n,
                            "description",
                            description(),
                            "depends_on",
                            n % 4 == 0 ? List.of("r" + (n - 1)) : List.of()));
            line.command(project(size), "task.create_many", "tasks", drafts.toList());
        }
        Lanes.run(16, lane -> {
            Line own = hub.line();
            for (int n = lane + 1; n <= size / 5; n += 16) {
                own.command(project(size), "task.cancel", "task", "T-" + n, "reason", "done");
            }
            return lane;
        });
    }

    static String description() {
        return GrownProject.words(RANDOM, 48);
    }
}
