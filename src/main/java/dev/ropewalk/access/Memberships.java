package dev.ropewalk.access;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who belongs to a project. */
public final class Memberships {
    /** The most members of one project. */
    static final int MOST = 5_000;

    private Memberships() {}

    /** In order of their ids, which is the order in which the hub met them. */
    public static List<Member> all(Tx tx, long project) {
        return tx.list(
                "select m.id, m.name, m.email, s.role, s.workstreams from memberships s"
                        + " join members m on m.id = s.member_id where s.project_id = ? order by s.member_id",
                row -> new Member(
                        row.text("id"),
                        row.text("name"),
                        row.textOrNull("email"),
                        row.word("role", Role.class),
                        row.jsonList("workstreams", String.class)),
                project);
    }

    public static Optional<Member> find(Tx tx, long project, String name) {
        List<Member> members = all(tx, project);
        return members.stream()
                .filter(member -> member.id().equals(name))
                .findFirst()
                .or(() ->
                        members.stream().filter(member -> member.isCalled(name)).findFirst());
    }

    public static Member get(Tx tx, long project, String name) {
        return find(tx, project, name).orElseThrow(() -> noMember(name));
    }

    /** The name of anybody who is or was a member. */
    public static String nameOf(Tx tx, String memberId) {
        return tx.one("select name from members where id = ?", row -> row.text("name"), memberId)
                .orElse(memberId);
    }

    static Problem noMember(String name) {
        return Problem.notFound("member", name, "`members.list` shows the project's members.");
    }

    static boolean isOwner(Tx tx, String memberId) {
        return tx.exists("select 1 from members where id = ? and owner = 1", memberId);
    }

    static String createPerson(Tx tx, String name, @Nullable String email, boolean owner) {
        String id = Ids.next("m");
        tx.update(
                "insert into members (id, name, email, owner, created_at) values (?, ?, ?, ?, ?)",
                id,
                name,
                email,
                owner,
                tx.now());
        return id;
    }

    static void put(Tx tx, long project, String memberId, Role role, List<String> workstreams) {
        tx.update(
                "insert into memberships (project_id, member_id, role, workstreams) values (?, ?, ?, ?)"
                        + " on conflict (project_id, member_id)"
                        + " do update set role = excluded.role, workstreams = excluded.workstreams",
                project,
                memberId,
                role,
                Json.text(workstreams));
    }
}
