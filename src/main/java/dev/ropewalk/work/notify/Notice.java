package dev.ropewalk.work.notify;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Projects;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.claims.Waits;
import dev.ropewalk.work.review.CheckResult;
import dev.ropewalk.work.review.Deliveries;
import dev.ropewalk.work.review.Delivery;
import dev.ropewalk.work.review.Policy;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The body of a webhook. Slack shows {@code text} and ignores the rest. */
record Notice(
        String text, String type, String project, @Nullable String task, String url, long seq, Instant at) {
    static final String TYPES =
            "('wait.opened', 'execution.unknown', 'delivery.submitted', 'review.opened', 'review.voided', 'team.stuck')";

    /** Nothing if the event no longer needs anybody. */
    static Optional<Notice> of(Tx tx, Addresses addresses, long project, long taskId, Events.Event event) {
        String key = Projects.get(tx, project).key();
        if (event.task() == null) {
            String home = addresses.page(key, "");
            String summary = requireNonNull(event.data()).path("summary").asString();
            return Optional.of(new Notice(
                    "<" + home + "|Needs you> " + escaped(summary),
                    event.type(),
                    key,
                    null,
                    home,
                    event.seq(),
                    event.at()));
        }
        Task task = Tasks.load(tx, taskId);
        String url = addresses.page(key, "/tasks/" + task.name());
        return need(tx, task, event)
                .map(need -> new Notice(
                        "<" + url + "|" + task.name() + "> " + escaped(task.title() + " " + need),
                        event.type(),
                        key,
                        task.name(),
                        url,
                        event.seq(),
                        event.at()));
    }

    private static Optional<String> need(Tx tx, Task task, Events.Event event) {
        ObjectNode data = requireNonNull(event.data());
        return switch (event.type()) {
            case "wait.opened" ->
                Waits.open(tx, task).stream()
                        .filter(wait ->
                                wait.waitId().equals(data.path("wait_id").asString()))
                        .map(wait -> "has a question: " + Texts.cut(wait.question(), 500))
                        .findFirst();
            case "execution.unknown" ->
                Optional.of("has an execution to reconcile.").filter(_ -> task.isBlockedBy(Blocker.UNKNOWN_EXECUTION));
            default ->
                Deliveries.latest(tx, task)
                        .filter(delivery -> delivery.state() == Delivery.State.IN_REVIEW)
                        .map(delivery -> Policy.of(tx, task, delivery))
                        .filter(Policy::wantsApproval)
                        .map(policy -> policy.checks().stream()
                                        .allMatch(check -> check.outcome() == CheckResult.Outcome.PASSED)
                                ? "is ready for review."
                                : "is delivered for review; its checks have yet to pass.");
        };
    }

    /** Slack reads these three as markup, with which a title could mention a whole channel. */
    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
