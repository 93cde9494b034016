package dev.ropewalk.access;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds, changes and removes a project's members. */
public final class Members {
    private static final Duration INVITATION = Duration.ofDays(7);
    public static final String EMAIL = "[^@\\s<>,;\\p{Cntrl}]+@[^@\\s<>,;\\p{Cntrl}]+";
    static final String EMAIL_DOC = "An e-mail address. It makes one person of members in several projects.";
    static final String WORKSTREAMS_DOC = "The only workstreams that they may see; all if there are none.";

    public record Add(
            @Arg(max = 100) String name,

            @Arg(value = EMAIL_DOC, pattern = EMAIL, max = 254) @Nullable
            String email,

            Role role,
            @Arg(WORKSTREAMS_DOC) @Nullable List<String> workstreams) {}

    public record Added(
            Member member,
            String keyId,

            @Arg(value = "An agent key, shown once.", secret = true)
            String key,

            @Arg(value = "What to tell their agent; it holds the key.", secret = true)
            String instruction,

            @Arg(value = "For the person: good once, for 7 days.", secret = true)
            String signinUrl) {}

    public enum Clearable {
        EMAIL,
        WORKSTREAMS
    }

    public record Update(
            @Arg(Member.DOC) String member,
            @Arg(max = 100) @Nullable String name,

            @Arg(value = EMAIL_DOC, pattern = EMAIL, max = 254) @Nullable
            String email,

            @Nullable Role role,
            @Arg(WORKSTREAMS_DOC) @Nullable List<String> workstreams,
            @Nullable List<Clearable> clear) {}

    public record Named(@Arg(Member.DOC) String member) {}

    public record One(Member member) {}

    public record Listed(
            List<Member> members, int total, @Nullable String nextCursor) {}

    private final Addresses addresses;

    private final Holdings holdings;

    /** What a member holds in other parts of a project. */
    @FunctionalInterface
    public interface Holdings {
        void release(Tx tx, Caller by, String memberId);
    }

    public Members(Addresses addresses, Holdings holdings) {
        this.holdings = holdings;
        this.addresses = addresses;
    }

    @Op(
            name = "member.add",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Adds a person to the project, with a key for their agent and a sign-in link for themselves.")
    public Added add(Tx tx, Caller caller, Add request) {
        String email = lowerCase(request.email());
        String id = personWith(tx, email)
                .orElseGet(() -> Memberships.createPerson(tx, request.name().strip(), email, false));
        var member = new Member(
                id,
                Memberships.nameOf(tx, id),
                email,
                request.role(),
                requireNonNullElse(request.workstreams(), List.of()));
        List<Member> others = Memberships.all(tx, caller.projectId()).toList();
        if (others.size() >= Memberships.MOST) {
            throw Problem.tooLarge("A project has at most " + Memberships.MOST + " members.", "Remove one first.");
        }
        save(tx, caller, member, others);

        Set<Scope> scopes = request.role().agentScopes();
        scopes.retainAll(caller.scopes());
        Keys.Minted key = Keys.issue(
                tx,
                new Credentials.Draft(id, CredentialKind.KEY, "agent", Reach.project(caller.projectId(), scopes), null),
                Ids.next("agent"));
        String link = SigninLinks.issue(tx, id, Reach.delegable(tx, caller), INVITATION);
        return new Added(
                member,
                key.keyId(),
                key.key(),
                Instructions.connect(addresses, caller.projectKey(), key.key()),
                addresses.signin(link));
    }

    @Op(
            name = "member.update",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Changes a member. It holds from their next call, for all their credentials.")
    public One update(Tx tx, Caller caller, Update request) {
        Member old = Memberships.get(tx, caller.projectId(), request.member());
        List<Clearable> clear = requireNonNullElse(request.clear(), List.of());
        String email = request.email() == null ? old.email() : lowerCase(request.email());
        var member = new Member(
                old.id(),
                requireNonNullElse(request.name(), old.name()).strip(),
                clear.contains(Clearable.EMAIL) ? null : email,
                requireNonNullElse(request.role(), old.role()),
                clear.contains(Clearable.WORKSTREAMS)
                        ? List.of()
                        : requireNonNullElse(request.workstreams(), old.workstreams()));
        List<Member> others = othersThan(tx, caller, old);
        if (member.role() != Role.ADMIN) {
            requireAnAdmin(others);
        }
        save(tx, caller, member, others);
        if (!member.name().equals(old.name()) || !Objects.equals(member.email(), old.email())) {
            rename(tx, caller, member);
        }
        return new One(member);
    }

    @Op(
            name = "member.remove",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc =
                    "Removes a member, ends their keys' access to the project and releases their claims. Their history stays.")
    public One remove(Tx tx, Caller caller, Named request) {
        Member member = Memberships.get(tx, caller.projectId(), request.member());
        requireAnAdmin(othersThan(tx, caller, member));
        tx.update("delete from memberships where project_id = ? and member_id = ?", caller.projectId(), member.id());
        tx.list(
                        "select c.id from credentials c join grants g on g.credential_id = c.id"
                                + " where c.member_id = ? and g.project_id = ?",
                        row -> row.text("id"),
                        member.id(),
                        caller.projectId())
                .forEach(credential -> Credentials.withdraw(tx, credential, caller.projectId()));
        holdings.release(tx, caller, member.id());
        return new One(member);
    }

    @Op(name = "members.list", kind = QUERY, scope = Scope.ADMIN, doc = "The project's members, oldest first.")
    public Listed list(Tx tx, Caller caller, Paging request) {
        String after = requireNonNullElse(request.cursor(), "");
        Page<Member> page = Page.of(
                Memberships.after(tx, caller.projectId(), after, Page.fetch(request.limit())),
                request.limit(),
                Member::id);
        return new Listed(page.items(), Memberships.count(tx, caller.projectId()), page.nextCursor());
    }

    private static void save(Tx tx, Caller caller, Member member, List<Member> others) {
        if (others.stream()
                .anyMatch(other -> other.isCalled(member.name()) || other.id().equals(member.id()))) {
            throw Problem.conflict(
                    "member_exists",
                    "The project already has a member " + Texts.quote(member.name()) + ".",
                    "Give another name; or use `member.update`, or `key.mint` for another key.");
        }
        if (member.role() == Role.ADMIN && !member.workstreams().isEmpty()) {
            throw Problem.invalidField(
                    "workstreams",
                    "cannot limit an admin, who could lift the limit",
                    "Give another role, or no workstreams.");
        }
        member.workstreams().forEach(key -> Workstreams.require(tx, caller, key));
        Memberships.put(tx, caller.projectId(), member.id(), member.role(), member.workstreams());
    }

    /** Whoever reads a member's mail can sign in as them everywhere, so changing the address takes as much. */
    private static void rename(Tx tx, Caller caller, Member member) {
        Reach held = Reach.delegable(tx, caller);
        boolean coversThem = tx
                .list(
                        "select project_id, role from memberships where member_id = ?",
                        row -> held.in(row.number("project_id"))
                                .containsAll(row.word("role", Role.class).scopes()),
                        member.id())
                .stream()
                .allMatch(Boolean::booleanValue);
        if (!coversThem || (Memberships.isOwner(tx, member.id()) && held.everywhere() == null)) {
            throw Problem.forbidden(
                    "A member's name and address hold in all their projects, and this credential has less there than they do.",
                    "Ask the hub's owner to change them.");
        }
        if (personWith(tx, member.email()).filter(id -> !id.equals(member.id())).isPresent()) {
            throw Problem.conflict(
                    "member_exists", "Another person has that address.", "Add that person with `member.add` instead.");
        }
        tx.update("update members set name = ?, email = ? where id = ?", member.name(), member.email(), member.id());
    }

    private static Optional<String> personWith(Tx tx, @Nullable String email) {
        return email == null
                ? Optional.empty()
                : tx.one("select id from members where email = ?", row -> row.text("id"), email);
    }

    private static List<Member> othersThan(Tx tx, Caller caller, Member member) {
        return Memberships.all(tx, caller.projectId())
                .filter(other -> !other.id().equals(member.id()))
                .toList();
    }

    private static void requireAnAdmin(List<Member> members) {
        if (members.stream().noneMatch(member -> member.role() == Role.ADMIN)) {
            throw Problem.conflict(
                    "last_admin", "The project would be left without an admin.", "Make another member an admin first.");
        }
    }

    private static @Nullable String lowerCase(@Nullable String email) {
        return email == null ? null : email.toLowerCase(Locale.ROOT);
    }
}
