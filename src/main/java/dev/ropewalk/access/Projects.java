package dev.ropewalk.access;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Organizations and their projects. */
public final class Projects {
    public static final String KEY = "[a-z0-9][a-z0-9_-]{0,62}";
    public static final String KEY_DOC = "Up to 63 lower-case letters, digits, `-` and `_`.";
    private static final Pattern NAME = Pattern.compile(KEY);
    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}");

    public record Organization(String key, String name) {}

    public record Project(
            String id,
            String key,
            String name,
            String organization,
            @Nullable String brief) {}

    public record NewOrganization(
            @Arg(value = KEY_DOC, pattern = KEY) String key,
            @Nullable String name) {}

    public record OrganizationCreated(Organization organization) {}

    public record NewProject(
            @Arg(value = KEY_DOC, pattern = KEY) String key,
            @Nullable String name,

            @Arg("Its organization; by default that of your first project.") @Nullable
            String organization) {}

    public record ProjectCreated(Project project) {}

    @Op(
            name = "organization.create",
            kind = COMMAND,
            scope = Scope.ADMIN,
            hub = true,
            doc = "Creates an organization, a group of projects.")
    public OrganizationCreated createOrganization(Tx tx, Caller caller, NewOrganization request) {
        if (tx.exists("select 1 from organizations where key = ?", request.key())) {
            throw taken("organization", request.key());
        }
        var organization = new Organization(request.key(), requireNonNullElse(request.name(), request.key()));
        insert(tx, organization, caller.memberId());
        return new OrganizationCreated(organization);
    }

    @Op(
            name = "project.create",
            kind = COMMAND,
            scope = Scope.ADMIN,
            hub = true,
            doc = "Creates a project, with you as its admin. Project keys are unique in the hub.")
    public ProjectCreated createProject(Tx tx, Caller caller, NewProject request) {
        List<Standing> administered = Standing.all(tx, caller.identity()).stream()
                .filter(standing -> standing.scopes().contains(Scope.ADMIN))
                .toList();
        List<String> organizations = administered.stream()
                .map(standing -> get(tx, standing.place().id()).organization())
                .toList();
        String organization = requireNonNullElse(request.organization(), organizations.getFirst());
        if (!organizations.contains(organization)
                && !tx.exists(
                        "select 1 from organizations where key = ? and created_by = ?",
                        organization,
                        caller.memberId())) {
            throw Problem.notFound("organization", organization, "Create it with `organization.create`.");
        }
        long id = insert(tx, request.key(), request.name(), organization, caller.memberId());
        String credential = caller.identity().credentialId();
        if (Reach.of(tx, credential).everywhere() == null) {
            Credentials.grant(tx, credential, id, administered.getFirst().scopes());
        }
        return new ProjectCreated(get(tx, id));
    }

    public static Project get(Tx tx, long id) {
        return tx.one(
                        "select public_id, key, name, organization, brief from projects where id = ?",
                        row -> new Project(
                                row.text("public_id"),
                                row.text("key"),
                                row.text("name"),
                                row.text("organization"),
                                row.textOrNull("brief")),
                        id)
                .orElseThrow();
    }

    public static void describe(Tx tx, long id, String name, @Nullable String brief) {
        tx.update("update projects set name = ?, brief = ? where id = ?", name, brief, id);
    }

    /** Whether the text could be a project's key or id. */
    static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    static void insert(Tx tx, Organization organization, String creator) {
        tx.update(
                "insert into organizations (key, name, created_by, created_at) values (?, ?, ?, ?)",
                organization.key(),
                organization.name(),
                creator,
                tx.now());
    }

    static long insert(Tx tx, String key, @Nullable String name, String organization, String admin) {
        if (!isName(key) || ID.matcher(key).matches()) {
            throw Problem.invalid(
                    "A project's key cannot be " + Texts.quote(key) + ".",
                    "It takes: " + KEY_DOC + " Exactly eight hexadecimal digits would read as a project's id.");
        }
        if (tx.exists("select 1 from projects where key = ?", key)) {
            throw taken("project", key);
        }
        long id = tx.number("select max(id) as n from projects") + 1;
        String publicId;
        do {
            publicId = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        } while (tx.exists("select 1 from projects where public_id = ?", publicId));
        tx.update(
                "insert into projects (id, public_id, key, organization, name, created_at) values (?, ?, ?, ?, ?, ?)",
                id,
                publicId,
                key,
                organization,
                requireNonNullElse(name, key),
                tx.now());
        Memberships.put(tx, id, admin, Role.ADMIN, List.of());
        return id;
    }

    private static Problem taken(String kind, String key) {
        return Problem.conflict(
                kind + "_exists", "The " + kind + " key " + Texts.quote(key) + " is taken.", "Choose another key.");
    }
}
