package dev.ropewalk.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A scripted agent that goes through the work loop.
 *
 * @param jobs the tasks that it knows how to do, by their ids
 */
record Author(Desk desk, Pace pace, Map<String, Story.Job> jobs) {
    /** Goes on with the task that it holds, or else takes one that it knows. */
    void work() {
        JsonNode next = desk.call("work.next", Map.of());
        for (JsonNode own : next.path("resume")) {
            if (isAnswered(own.path("id").asString())) {
                finish(desk.call("session.resume", Map.of("session_id", own.path("session_id"), "takeover", true)));
                return;
            }
        }
        next.path("eligible")
                .valueStream()
                .map(task -> task.path("id").asString())
                .filter(jobs::containsKey)
                .findFirst()
                .ifPresent(this::begin);
    }

    /** Takes the task, and does it or asks its question. */
    void begin(String task) {
        JsonNode taken = desk.call(
                "work.take",
                Map.of("task", task, "lease_seconds", 3_600, "client_info", Map.of("name", "ropewalk demo")));
        tell(taken, "takes");
        String question = job(taken).question();
        if (question == null || taken.path("comments").valueStream().anyMatch(remark -> remark.has("answer"))) {
            finish(taken);
        } else {
            checkpoint(taken, "blocked", "Read the contract, and asked a question.", "Go on when it is answered.");
            desk.call("wait.open", held(taken).put("question", question));
            tell(taken, "asks you about");
        }
    }

    private boolean isAnswered(String task) {
        return desk.call("work.prepare", Map.of("task", task)).path("waits").isEmpty();
    }

    private void finish(JsonNode taken) {
        Story.Job job = job(taken);
        JsonNode execution = desk.call("execution.start", held(taken).set("context_hash", taken.path("context_hash")));
        String branch = taken.path("branch").asString();
        boolean again = !desk.run("git", "branch", "--list", branch).isEmpty();
        if (again) {
            desk.run("git", "checkout", "-q", branch);
        } else {
            commit(taken, branch);
        }
        String head = desk.run("git", "rev-parse", "HEAD");
        desk.run("git", "push", "-q", "origin", branch);
        checkpoint(taken, "testing", "Pushed " + branch + ".", "Try it, then deliver.");
        tell(taken, "tests");
        desk.call(
                "execution.report",
                held(taken)
                        .put("outcome", "succeeded")
                        .set("execution_id", execution.path("execution_id"))
                        .set("evidence", Json.tree(tryOut(job, branch, head))));
        String summary =
                again ? job.summary() + " This is the same commit: a script cannot act on a review." : job.summary();
        desk.call(
                "delivery.submit_and_request_review",
                held(taken).put("summary", summary).put("head", head));
        tell(taken, "delivers");
    }

    private void commit(JsonNode taken, String branch) {
        desk.run("git", "fetch", "-q");
        desk.run("git", "checkout", "-q", "-f", "--detach", "origin/main");
        for (JsonNode dependency : taken.path("dependencies")) {
            if (dependency.hasNonNull("head")) {
                desk.run(
                        "git",
                        "merge",
                        "-q",
                        "--no-edit",
                        dependency.path("head").asString());
            }
        }
        for (Story.Edit edit : job(taken).edits()) {
            Path file = desk.checkout().resolve(edit.file());
            String old = Files.exists(file) ? TextFiles.read(file) : "";
            TextFiles.replace(
                    file, edit.replace() == null ? old + edit.text() : old.replace(edit.replace(), edit.text()));
            checkpoint(taken, "implementing", "Edited " + edit.file() + ".", "Finish the change, and push it.");
            tell(taken, "edits " + edit.file() + " for");
        }
        desk.run("git", "add", ".");
        desk.run("git", "commit", "-q", "-m", taken.at("/task/title").asString());
        desk.run("git", "checkout", "-q", "-b", branch);
    }

    /** Measures and tests the commit, and returns the evidence. */
    private List<Map<String, String>> tryOut(Story.Job job, String branch, String head) {
        if (job.candidate() != null) {
            var _ = Stage.measure(desk, branch, job.candidate());
        }
        List<String> test = job.test();
        if (test == null || !desk.has(test.getFirst())) {
            return List.of();
        }
        String summary;
        try {
            String output = desk.run(test.toArray(String[]::new));
            summary = String.join(" ", test) + " exited with 0" + (output.length() > 100 ? "." : ": " + output);
        } catch (Problem failure) {
            // As under a Node.js that is too old. The reviewer sees it, and the demo goes on.
            summary = failure.getMessage();
            pace.step(desk.name() + ": " + summary);
        }
        return List.of(Map.of("kind", "test", "summary", summary, "head", head));
    }

    private void checkpoint(JsonNode taken, String phase, String summary, String next) {
        desk.call(
                "session.checkpoint",
                held(taken)
                        .put("phase", phase)
                        .put("summary", summary)
                        .put("next_action", next)
                        .set("context_hash", taken.path("context_hash")));
    }

    private Story.Job job(JsonNode taken) {
        return requireNonNull(jobs.get(taken.at("/task/id").asString()));
    }

    private static ObjectNode held(JsonNode taken) {
        return Json.object().set("session_id", taken.path("session_id")).set("fence", taken.path("fence"));
    }

    private void tell(JsonNode taken, String verb) {
        pace.step(desk.name() + " " + verb + " " + taken.at("/task/id").asString());
    }
}
