package dev.ropewalk.inspector;

import dev.ropewalk.code.read.Diffs;
import dev.ropewalk.core.Problem;
import dev.ropewalk.work.TaskView;
import dev.ropewalk.work.overview.Attention;
import org.jspecify.annotations.Nullable;

/**
 * All that a reviewer needs, on one page.
 *
 * @param noDiff why the changes cannot be shown, if the delivery has a head and they cannot
 */
public record ReviewPage(
        TaskView task,
        Attention.Review review,
        Diffs.@Nullable Diff diff,
        @Nullable Problem noDiff) {
    static void route(Pages pages) {
        pages.get("/reviews/{id}", visit -> {
            visit.followLedger();
            Attention.Review review = visit.call("review.get", Attention.Review.class, "review_id", visit.path("id"));
            TaskView task = TaskPages.briefing(visit, review.task().id()).task();
            String head = review.review().head();
            Diffs.Diff diff = null;
            Problem noDiff = null;
            try {
                diff = head == null
                        ? null
                        : visit.call(
                                "code_diff",
                                Diffs.Diff.class,
                                "review_id",
                                review.review().reviewId(),
                                "cursor",
                                visit.query("cursor"));
            } catch (Problem e) {
                noDiff = e;
            }
            visit.show("", "Review of " + task.id(), "work/review", new ReviewPage(task, review, diff, noDiff));
        });
    }
}
