package dev.ropewalk.access;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Row;
import dev.ropewalk.store.Tx;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who belongs to a project. */
public final class Memberships {
    /** The most members of one project. */
    static final int MOST = 5_000;

    private static final int FIRST = 8;
    private static final String COLUMNS = "m.id, m.name, m.email, s.role, s.workstreams";

    private Memberships() {}

    /** In order of their ids, which is the order in which the hub met them. Only as many are read as are looked at. */
    public static Stream<Member> all(Tx tx, long project) {
        return Stream.iterate(
                        after(tx, project, "", FIRST),
                        some -> !some.isEmpty(),
                        some -> some.size() == FIRST
                                ? after(tx, project, some.getLast().id(), MOST)
                                : List.of())
                .flatMap(List::stream);
    }

    static List<Member> after(Tx tx, long project, String memberId, int limit) {
        return tx.list(
                "select " + COLUMNS + " from memberships s cross join members m"
                        + " where m.id = s.member_id and s.project_id = ? and s.member_id > ? order by s.member_id limit ?",
                Memberships::read,
                project,
                memberId,
                limit);
    }

    static int count(Tx tx, long project) {
        return (int) tx.number("select count(*) as n from memberships where project_id = ?", project);
    }

    /** By id, or else by name or address. The databases differ on letter case, so only an exact spelling is looked up. */
    public static Optional<Member> find(Tx tx, long project, String name) {
        return tx.one(
                        "select " + COLUMNS + " from members m cross join memberships s where (m.id = ? or m.name = ?)"
                                + " and s.project_id = ? and s.member_id = m.id order by m.id <> ?, m.id limit 1",
                        Memberships::read,
                        name,
                        name,
                        project,
                        name)
                .or(() ->
                        all(tx, project).filter(member -> member.isCalled(name)).findFirst());
    }

    private static Member read(Row row) throws SQLException {
        return new Member(
                row.text("id"),
                row.text("name"),
                row.textOrNull("email"),
                row.word("role", Role.class),
                row.jsonList("workstreams", String.class));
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
