package dev.ropewalk.inspector;

import dev.ropewalk.access.Whoami;
import dev.ropewalk.core.Scope;
import dev.ropewalk.work.notify.Webhooks;
import dev.ropewalk.work.plan.Configuring;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of projects, and one project's settings. */
public final class ProjectPages {
    /** {@code webhook} is absent for one who is no admin. */
    public record Shown(Configuring.Configured configured, Webhooks.@Nullable State webhook) {}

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
                        new Shown(
                                visit.call("project.settings", Configuring.Reply.class)
                                        .project(),
                                visit.frame("", "").can(Scope.ADMIN)
                                        ? visit.call("webhook.get", Webhooks.State.class)
                                        : null)));
    }
}
