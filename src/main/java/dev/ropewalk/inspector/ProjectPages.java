package dev.ropewalk.inspector;

import dev.ropewalk.access.Whoami;
import dev.ropewalk.work.plan.Configuring;
import java.util.List;

/** The list of projects, and one project's settings. */
final class ProjectPages {
    private ProjectPages() {}

    static void route(Pages pages) {
        pages.getOutside("/", visit -> {
            List<Whoami.Reached> projects = visit.self().projects();
            visit.redirect(projects.size() == 1 ? "/p/" + projects.getFirst().key() : "/projects");
        });
        pages.getOutside("/projects", visit -> visit.show("/projects", "Projects", "projects", visit.self()));
        pages.get(
                "/settings",
                visit -> visit.show(
                        "/settings",
                        "Settings",
                        "settings",
                        visit.call("project.settings", Configuring.Reply.class).project()));
    }
}
