package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.access.Whoami;
import dev.ropewalk.core.Scope;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What every page is drawn in.
 *
 * @param self absent before signing in
 * @param project absent on a page that belongs to none
 * @param section the entry of the navigation that is current
 * @param follows how the page keeps itself up to date: a ledger's {@code seq}, {@code timer}, or not at all
 */
public record Frame(
        Whoami.@Nullable Self self,
        Whoami.@Nullable Reached project,
        String csrf,
        String section,
        String title,
        @Nullable String follows) {
    /** An entry of the navigation, shown to those who hold its scope. */
    public record Entry(String path, String name, Scope scope) {}

    private static final List<List<Entry>> NAVIGATION = List.of(
            List.of(
                    new Entry("", "Needs you", Scope.WORK_READ),
                    new Entry("/board", "Board", Scope.WORK_READ),
                    new Entry("/graph", "Graph", Scope.WORK_READ),
                    new Entry("/code", "Code", Scope.CODE_READ),
                    new Entry("/evals", "Benchmarks", Scope.EXTERNAL_AGENTS_READ),
                    new Entry("/external-agents", "External Agents", Scope.EXTERNAL_AGENTS_READ),
                    new Entry("/teams", "Teams", Scope.TEAMS_READ),
                    new Entry("/activity", "Activity", Scope.PROJECT_READ)),
            List.of(
                    new Entry("/connect", "Connect Agent", Scope.PROJECT_READ),
                    new Entry("/members", "Members", Scope.ADMIN),
                    new Entry("/keys", "Agent Keys", Scope.PROJECT_READ),
                    new Entry("/settings", "Settings", Scope.PROJECT_READ)));

    public List<List<Entry>> navigation() {
        return NAVIGATION.stream()
                .map(group -> group.stream().filter(entry -> can(entry.scope())).toList())
                .toList();
    }

    public boolean can(Scope scope) {
        return project != null && project.scopes().contains(scope);
    }

    public boolean isMe(String memberId) {
        return self != null && self.member().id().equals(memberId);
    }

    /** A page of the project, with query parameters as name, value. Absent and empty values are left out. */
    public String url(String path, @Nullable Object... query) {
        List<String> pairs = new ArrayList<>();
        for (int i = 0; i < query.length; i += 2) {
            String value = Objects.toString(query[i + 1], "");
            if (!value.isEmpty()) {
                pairs.add(query[i] + "=" + URLEncoder.encode(value, UTF_8));
            }
        }
        return (project == null ? "" : "/p/" + project.key())
                + path
                + (pairs.isEmpty() ? "" : "?" + String.join("&", pairs));
    }

    public String task(String id) {
        return url("/tasks/" + id);
    }
}
