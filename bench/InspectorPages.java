import dev.ropewalk.core.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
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

    final WorkLedger ledger = new WorkLedger();
    final HttpClient browser =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    void main() throws Exception {
        ledger.withHub(() -> {
            SIZES.forEach(this::fill);
            String call = WorkLedger.toolCall("work_query", "claim.inspect", "task", "T-@task@");
            for (double records = 0; records < 1_000_000; ) {
                records += 4 * ledger.wrk(WorkLedger.mcp(100_000), call, 1);
            }
            String cookie = signIn();
            for (int rounds : List.of(40, 21)) {
                for (String page : PAGES) {
                    for (int size : SIZES) {
                        time(cookie, page, size, rounds);
                    }
                }
            }
            ledger.printTimes();
            return null;
        });
    }

    void fill(int size) {
        ledger.fill(size);
        WorkLedger.Line line = ledger.new Line();
        for (int i = 0; i < 50; i++) {
            JsonNode taken = line.call(size, "work_command", "work.take", "lease_seconds", 3_600);
            if (i < 20) {
                line.call(
                        size,
                        "work_command",
                        "delivery.submit_and_request_review",
                        "session_id",
                        taken.path("session_id"),
                        "fence",
                        taken.path("fence"),
                        "summary",
                        ledger.description());
            }
        }
    }

    String signIn() throws Exception {
        String link = Json.MAPPER
                .readTree(ledger.new Line().post("/v1/signin.link", Json.text(Map.of())))
                .path("url")
                .asString();
        HttpRequest press = HttpRequest.newBuilder(URI.create(link))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        return browser.send(press, HttpResponse.BodyHandlers.discarding())
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";")[0];
    }

    void time(String cookie, String page, int size, int rounds) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(ledger.url.resolve("/p/p" + size + page))
                .header("Cookie", cookie)
                .build();
        long[] nanos = new long[rounds];
        for (int i = 0; i < rounds; i++) {
            long start = System.nanoTime();
            int status = browser.send(request, HttpResponse.BodyHandlers.ofByteArray())
                    .statusCode();
            nanos[i] = System.nanoTime() - start;
            WorkLedger.check(status == 200, page + " answered " + status);
        }
        ledger.note(page.isEmpty() ? "/" : page, size, nanos);
    }
}
