package dev.ropewalk.inspector;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Limits;
import dev.ropewalk.work.TaskView;
import dev.ropewalk.work.find.Listing;
import dev.ropewalk.work.overview.Attention;
import dev.ropewalk.work.overview.Timeline;
import dev.ropewalk.work.read.Briefing;
import dev.ropewalk.work.read.Observing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task: its page, its form and its review. */
public final class TaskPages {
    public record Shown(
            Briefing briefing,
            Observing.Observed now,
            Attention.@Nullable Review review,
            Listing.Listed children,
            Timeline.Listed timeline) {
        /** For pasting into an agent. Copying it claims nothing. */
        public String brief(Frame frame) {
            return "In the Ropewalk project `" + requireNonNull(frame.project()).key() + "`, take task "
                    + now.task().id()
                    + " with work.take. Read its contract and last checkpoint, call execution.start, and do the work."
                    + " Checkpoint as you go, report the execution, then deliver it with its commit and evidence.";
        }
    }

    /** {@code task} is absent for a new one. */
    public record Form(
            @Nullable TaskView task,
            List<Workstreams.Workstream> workstreams,
            @Nullable String parent) {}

    private TaskPages() {}

    static void route(Pages pages) {
        pages.get(
                "/tasks/new",
                visit -> visit.show(
                        "/board",
                        "New task",
                        "work/edit",
                        new Form(null, BoardPages.workstreams(visit), visit.query("parent"))));
        pages.get("/tasks/{id}", TaskPages::task);
        pages.get("/tasks/{id}/edit", visit -> {
            TaskView task = briefing(visit, visit.path("id")).task();
            visit.show(
                    "/board",
                    "Edit " + task.id(),
                    "work/edit",
                    new Form(task, BoardPages.workstreams(visit), task.parent()));
        });
        pages.post("/preview", visit -> visit.showResult("Preview", "parts/markdown", visit.form("description")));
    }

    private static void task(Visit visit) {
        visit.followLedger();
        Briefing briefing = briefing(visit, visit.path("id"));
        String id = briefing.task().id();
        visit.show(
                "/board",
                id + " " + briefing.task().title(),
                "work/task",
                new Shown(
                        briefing,
                        visit.call("work.observe", Observing.Observed.class, "task", id),
                        briefing.review() == null
                                ? null
                                : visit.call(
                                        "review.get",
                                        Attention.Review.class,
                                        "review_id",
                                        briefing.review().reviewId()),
                        visit.call("work.list", Listing.Listed.class, "parent", id),
                        visit.call(
                                "work.timeline",
                                Timeline.Listed.class,
                                "task",
                                id,
                                "limit",
                                30,
                                "cursor",
                                visit.query("cursor"))));
    }

    static Briefing briefing(Visit visit, String task) {
        return visit.call(
                "work.prepare", Briefing.class, "task", task, "max_context_bytes", Limits.LARGEST_REPLY_BYTES);
    }
}
