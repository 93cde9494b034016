package dev.ropewalk.inspector;

import dev.ropewalk.access.Connecting;
import dev.ropewalk.access.Keys;
import dev.ropewalk.access.Member;
import dev.ropewalk.access.Members;
import dev.ropewalk.access.Workstreams;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Connecting an agent, members and keys. */
public final class AccessPages {
    /** Only the member in {@code editing} comes with forms; the others' are fetched as they are opened. */
    public record Team(
            Members.Listed listed,
            List<Workstreams.Workstream> workstreams,
            @Nullable String cursor,
            @Nullable String editing) {}

    /** {@code members} are those for whom the person may mint, beside themselves. */
    public record Keyring(Keys.Listed listed, @Nullable String member, List<Member> members) {}

    private AccessPages() {}

    static void route(Pages pages) {
        pages.get(
                "/connect",
                visit -> visit.show(
                        "/connect",
                        "Connect Agent",
                        "access/connect",
                        visit.call("connection.info", Connecting.Info.class)));
        pages.get(
                "/members",
                visit -> visit.show(
                        "/members",
                        "Members",
                        "access/members",
                        new Team(
                                members(visit),
                                BoardPages.workstreams(visit),
                                visit.query("cursor"),
                                visit.query("edit"))));
        pages.get(
                "/keys",
                visit -> visit.show(
                        "/keys",
                        "Agent Keys",
                        "access/keys",
                        new Keyring(
                                visit.call(
                                        "keys.list",
                                        Keys.Listed.class,
                                        "member",
                                        visit.query("member"),
                                        "limit",
                                        50,
                                        "cursor",
                                        visit.query("cursor")),
                                visit.query("member"),
                                visit.frame("", "").can(Scope.ADMIN)
                                        ? visit.all(
                                                "members.list",
                                                Members.Listed.class,
                                                page -> new Page<>(page.members(), page.nextCursor()))
                                        : List.of())));
    }

    private static Members.Listed members(Visit visit) {
        return visit.call(
                "members.list", Members.Listed.class, "limit", Limits.LARGEST_PAGE, "cursor", visit.query("cursor"));
    }
}
