package dev.ropewalk.inspector;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A project with something on every page. */
final class BusyProject {
    private BusyProject() {}

    static List<String> pages(Api owner, String review) {
        Stream<String> own = Stream.of(
                        "",
                        "/board",
                        "/list",
                        "/graph",
                        "/tasks/T-3",
                        "/tasks/T-3/edit",
                        "/reviews/" + review,
                        "/activity",
                        "/activity/access",
                        "/connect",
                        "/members?edit="
                                + owner.call("members.list").at("/members/1/id").asString(),
                        "/keys",
                        "/settings")
                .map(path -> "/p/" + owner.project() + path);
        return Stream.concat(own, Stream.of("/projects", "/docs/connect")).toList();
    }

    /** Every text passes through {@code say}. Returns the id of a review that is open. */
    static String fill(Api owner, UnaryOperator<String> say) {
        owner.call("project.update", "name", say.apply("Link shortener"), "brief", say.apply("Keep it small."));
        owner.call("workstream.create", "key", "api", "name", say.apply("API"));
        owner.call("key.mint", "label", say.apply("nightly"), "scopes", List.of("work:read"));
        Api backend = owner.member(say.apply("backend"), "developer");
        Api web = owner.member(say.apply("web"), "developer");
        List<Map<String, Object>> tasks = new ArrayList<>();
        for (String line : List.of(
                "Store links in SQLite||storage",
                "Redirect by short code|1|api",
                "Expire links after a set time|2|api",
                "Limit how fast one address may add links|2|api",
                "Count visits to each link|2|stats",
                "Show visits on a page|5|web",
                "Export visits as CSV|6|web",
                "Let people choose their own code|2|api",
                "Refuse links to private addresses||security",
                "Write the deployment guide|3|docs")) {
            String[] parts = line.split("\\|", -1);
            tasks.add(Map.of(
                    "ref",
                    "" + (tasks.size() + 1),
                    "title",
                    say.apply(parts[0]),
                    "labels",
                    List.of(say.apply(parts[2])),
                    "depends_on",
                    parts[1].isEmpty() ? List.of() : List.of(parts[1]),
                    "priority",
                    parts[2].equals("security") ? 0 : 2,
                    "workstream",
                    parts[2].equals("api") ? "api" : "",
                    "paths",
                    List.of("src/part" + tasks.size()),
                    "description",
                    say.apply(
                            "A link may carry `expires_at`. After that time it answers **410 Gone**, and is left out of lists."),
                    "acceptance",
                    List.of(say.apply("An expired link answers 410"), say.apply("Links without a time never expire"))));
        }
        owner.call("task.create_many", "tasks", tasks);
        Job.take(backend, "T-1").finish(owner);
        Job.take(backend, "T-2").finish(owner);
        Job running = Job.take(backend, "T-3", "client_info", Map.of("name", say.apply("codex")));
        running.start();
        running.checkpoint(
                say.apply("The column and its migration are in; 12 of 14 tests pass."),
                "open_loops",
                List.of(say.apply("Time zones in the API")));
        Job asking = Job.take(web, "T-4", "client_info", Map.of("name", "claude-code"));
        asking.checkpoint(say.apply("The limiter works for IPv4."));
        asking.call(
                "wait.open", "question", say.apply("Should IPv6 clients be limited by address, or by their `/64`?"));
        return Job.take(web, "T-5")
                .call(
                        "delivery.submit_and_request_review",
                        "summary",
                        say.apply("Each redirect adds one to its link's count, in the same transaction."),
                        "head",
                        "9f2c41d7ab3e5f60718293a4b5c6d7e8f9012345",
                        "pull_request",
                        say.apply("#14"),
                        "evidence",
                        List.of(Map.of(
                                "kind", say.apply("test"), "summary", say.apply("41 tests pass, 6 of them new"))))
                .path("review_id")
                .asString();
    }
}
