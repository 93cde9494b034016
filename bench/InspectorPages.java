import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Times the Inspector's pages in a project of 1,000 tasks, and in one of 100,000 with a million access records. Each has
 * 30 claims and 20 deliveries in review.
 *
 * <p>java -cp target/ropewalk.jar bench/InspectorPages.java
 */
public final class InspectorPages {
    static final List<Integer> SIZES = List.of(1_000, 100_000);
    static final List<String> PAGES = List.of(
            "",
            "/board",
            "/board?q=item700",
            "/board?q=task",
            "/list?status=open",
            "/graph",
            "/graph?task=T-800",
            "/tasks/T-800",
            "/activity",
            "/activity/access",
            "/activity/access?member=owner",
            "/activity/access?task=T-800",
            "/keys",
            "/members");

    void main() throws Exception {
        try (ServedHub hub = new ServedHub(0)) {
            SIZES.forEach(size -> fill(hub, size));
            Wrk wrk = new Wrk(hub);
            String call = Line.toolCall("work_query", Map.of("op", "claim.inspect", "task", "T-@task@"));
            for (double records = 0; records < 1_000_000; ) {
                records += 4 * wrk.rate(Line.mcpPath(PlainLedger.project(100_000)), call);
            }
            Crawler browser = new Crawler(hub);
            Figures figures = new Figures();
            for (int round = 0; round < 80; round++) {
                for (String page : PAGES) {
                    for (int size : SIZES) {
                        long start = System.nanoTime();
                        browser.get("/p/" + PlainLedger.project(size) + page);
                        figures.add(page.isEmpty() ? "/" : page, PlainLedger.project(size), System.nanoTime() - start);
                    }
                }
            }
            figures.print();
        }
    }

    static void fill(ServedHub hub, int size) {
        PlainLedger.fill(hub, size);
        String project = PlainLedger.project(size);
        Line line = hub.line();
        for (int i = 0; i < 50; i++) {
            JsonNode taken = line.command(project, "work.take", "lease_seconds", 3_600);
            if (i < 20) {
                line.holding(
                        taken, project, "delivery.submit_and_request_review", "summary", PlainLedger.description());
            }
        }
    }
}
