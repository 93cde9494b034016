package dev.ropewalk.cli.demo;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A scripted agent that approves some deliveries, leaves the others to the visitor, and merges what is accepted. */
final class Maintainer {
    private final Desk desk;
    private final Pace pace;
    private final Set<String> toApprove;
    private final Set<String> seen = new HashSet<>();

    Maintainer(Desk desk, Pace pace, Set<String> toApprove) {
        this.desk = desk;
        this.pace = pace;
        this.toApprove = toApprove;
    }

    void work() {
        for (JsonNode review : desk.call("work.next", Map.of()).path("reviews")) {
            String task = review.path("id").asString();
            if (toApprove.contains(task)) {
                pace.step(desk.name() + " reviews " + task);
                desk.call(
                        "review.decide",
                        Map.of(
                                "review_id",
                                review.path("review_id"),
                                "head",
                                review.path("head"),
                                "decision",
                                "approve",
                                "comment",
                                "Approved by the demo's script."));
            }
        }
        for (JsonNode task : desk.call("work.list", Map.of("status", "accepted", "limit", 100))
                .path("tasks")) {
            if (seen.add(task.path("id").asString())) {
                merge(task.path("id").asString());
            }
        }
    }

    private void merge(String task) {
        String branch = "origin/ropewalk/" + task;
        desk.run("git", "fetch", "-q");
        if (!desk.run("git", "branch", "--remotes", "--list", branch).isEmpty()) {
            desk.run("git", "reset", "-q", "--hard", "origin/main");
            desk.run("git", "merge", "-q", "-m", "Merge " + task, branch);
            desk.run("git", "push", "-q", "origin", "main");
            pace.step(desk.name() + " merges " + task);
        }
    }
}
