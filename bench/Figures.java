import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times in nanoseconds, by what was timed and where. */
final class Figures {
    final Map<String, Map<String, List<Long>>> nanos = new LinkedHashMap<>();

    void add(String what, String where, long took) {
        nanos.computeIfAbsent(what, _ -> new LinkedHashMap<>())
                .computeIfAbsent(where, _ -> new ArrayList<>())
                .add(took);
    }

    /** The median of the later half, in milliseconds. The first half warms up. */
    double millis(String what, String where) {
        List<Long> all = nanos.get(what).get(where);
        return median(all.subList(all.size() / 2, all.size()));
    }

    void print() {
        nanos.forEach((what, places) -> System.out.printf(
                "%-24s %s%n",
                what,
                places.keySet().stream()
                        .map(where -> "%s: %.3f ms".formatted(where, millis(what, where)))
                        .toList()));
    }

    static double median(List<Long> nanos) {
        return nanos.stream().sorted().toList().get(nanos.size() / 2) / 1e6;
    }

    /** A wrong answer has no time. */
    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
