package dev.ropewalk.testing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A task that an agent has taken. Its calls carry the session and the fence. */
public record Job(Api agent, JsonNode taken) {
    public static final String HEAD = "1111111111111111111111111111111111111111";
    public static final String OTHER_HEAD = "2222222222222222222222222222222222222222";

    /** Adds a task, and returns its id. */
    @CanIgnoreReturnValue
    public static String task(Api planner, String title, Object... fields) {
        return planner.call("task.create", with(fields, "title", title))
                .at("/task/id")
                .asString();
    }

    @CanIgnoreReturnValue
    public static Job take(Api agent, String task, Object... arguments) {
        return new Job(agent, agent.call("work.take", with(arguments, "task", task)));
    }

    public static String status(Api reader, String task) {
        return reader.call("work.observe", "task", task).at("/task/status").asString();
    }

    public static List<String> eligible(Api agent, Object... arguments) {
        return Api.each(agent.call("work.next", arguments).path("eligible"), "id");
    }

    public String session() {
        return taken.path("session_id").asString();
    }

    public String hash() {
        return taken.path("context_hash").asString();
    }

    /** The same session and fence, in another's hands. */
    public Job by(Api other) {
        return new Job(other, taken);
    }

    @CanIgnoreReturnValue
    public JsonNode call(String operation, Object... arguments) {
        return agent.call(operation, held(arguments));
    }

    @CanIgnoreReturnValue
    public JsonNode refused(String code, String operation, Object... arguments) {
        return agent.refused(code, operation, held(arguments));
    }

    public Object[] held(Object... arguments) {
        return with(arguments, "session_id", session(), "fence", taken.path("fence"));
    }

    /** Starts an execution, and returns its id. */
    @CanIgnoreReturnValue
    public String start() {
        return call("execution.start", "context_hash", hash())
                .path("execution_id")
                .asString();
    }

    @CanIgnoreReturnValue
    public JsonNode checkpoint(String summary, Object... arguments) {
        return call(
                "session.checkpoint",
                with(arguments, "context_hash", hash(), "summary", summary, "next_action", "go on"));
    }

    @CanIgnoreReturnValue
    public JsonNode deliver(Object... arguments) {
        return call("delivery.submit_and_request_review", with(arguments, "summary", "done"));
    }

    /** Delivers {@link #HEAD} and has it approved. */
    public void finish(Api reviewer) {
        reviewer.call("review.decide", approval(deliver("head", HEAD), HEAD));
    }

    /** The arguments of {@code review.decide} that approve a delivery. */
    public static Object[] approval(JsonNode delivery, String head) {
        return new Object[] {"review_id", delivery.path("review_id"), "head", head, "decision", "approve"};
    }

    private static Object[] with(Object[] arguments, Object... more) {
        return Stream.concat(Arrays.stream(more), Arrays.stream(arguments)).toArray();
    }
}
