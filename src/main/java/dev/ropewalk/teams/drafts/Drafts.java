package dev.ropewalk.teams.drafts;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Page;
import dev.ropewalk.core.Paging;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Roster;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.Teammate;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads, makes, edits and trashes teams. Nothing here starts one. */
public final class Drafts {
    static final int MOST_MEMBERS = 50;
    private static final int MOST_BYTES = Limits.REPLY_BYTES - 1_000;

    public record Create(
            @JsonProperty("expectedContext") Identity.Context expectedContext,

            @JsonProperty("runtimeSelectionVersion") @Arg(value = "Always 1.", hint = "1", min = 1, max = 1)
            int runtimeSelectionVersion,

            @JsonProperty("teamName") @Arg(value = Team.NAME_DOC, hint = "a-z, 0-9, -", pattern = Team.NAME)
            String teamName,

            @Arg(max = 2_000) @Nullable String description,

            @JsonProperty("leadInstructions") @Arg(max = 16_000) @Nullable
            String leadInstructions,

            @Arg(items = MOST_MEMBERS) List<Teammate> members) {}

    public record Update(
            @JsonProperty("expectedContext") Identity.Context expectedContext,

            @JsonProperty("teamName") @Arg(value = Team.NAME_DOC, pattern = Team.NAME)
            String teamName,

            @JsonProperty("expectedRevision") long expectedRevision,

            @Arg(value = "Empty to remove it.", max = 2_000, mayBeEmpty = true) @Nullable
            String description,

            @JsonProperty("leadInstructions")
            @Arg(value = "Empty to remove them.", max = 16_000, mayBeEmpty = true)
            @Nullable
            String leadInstructions,

            @Arg(value = "Replaces them all.", hint = "Replaces all", items = MOST_MEMBERS) @Nullable
            List<Teammate> members) {}

    public record Trash(
            @JsonProperty("expectedContext") Identity.Context expectedContext,

            @JsonProperty("teamName") @Arg(value = Team.NAME_DOC, pattern = Team.NAME)
            String teamName,

            @JsonProperty("expectedRevision") long expectedRevision) {}

    public record Listed(
            @JsonProperty("teamName") String name,
            Team.State state,
            long revision,
            @Nullable String description,
            List<String> members) {}

    public record Listing(List<Listed> teams, @Nullable String nextCursor) {}

    private final Identity identity;

    public Drafts(Identity identity) {
        this.identity = identity;
    }

    @Op(
            name = "team_list",
            kind = QUERY,
            scope = Scope.TEAMS_READ,
            tool = "team_list",
            doc = "List the teams, trashed ones too.")
    public Listing list(Tx tx, Caller caller, Paging request) {
        Page<Listed> page = Page.of(
                Roster.after(
                                tx,
                                caller.projectId(),
                                requireNonNullElse(request.cursor(), ""),
                                Page.fetch(request.limit()))
                        .stream()
                        .map(team -> new Listed(
                                team.name(),
                                team.state(),
                                team.revision(),
                                team.description(),
                                team.members().stream().map(Teammate::name).toList()))
                        .toList(),
                request.limit(),
                Listed::name);
        return new Listing(page.items(), page.nextCursor());
    }

    @Op(
            name = "team_get",
            kind = QUERY,
            scope = Scope.TEAMS_READ,
            tool = "team_get",
            doc = "Read a team and its revision.")
    public Team.Reply get(Tx tx, Caller caller, Team.Ref request) {
        return new Team.Reply(Roster.get(tx, caller.projectId(), request.name()));
    }

    @Op(
            name = "team_create",
            kind = COMMAND,
            scope = Scope.TEAMS_WRITE,
            tool = "team_create",
            hint = "Save a team draft. Only a person launches it. No secrets.",
            doc = "Saves a draft; nothing is launched. Creating the same draft again returns it.")
    public Team.Reply create(Tx tx, Caller caller, Create request) {
        identity.require(tx, caller, request.expectedContext());
        Roster.Config config = checked(request.description(), request.leadInstructions(), request.members());
        Team existing = Roster.find(tx, caller.projectId(), request.teamName()).orElse(null);
        if (existing == null) {
            return Roster.save(tx, caller, request.teamName(), Team.State.DRAFT, config, "created");
        }
        if (existing.state() == Team.State.TRASHED) {
            Roster.requireAtRest(existing);
        }
        if (existing.state() != Team.State.DRAFT || !Roster.Config.of(existing).equals(config)) {
            throw Problem.conflict(
                    "team_exists",
                    "There is already a team " + existing.name() + ".",
                    "Read it with `team_get` and change it with `team_update`, or choose another name.");
        }
        return new Team.Reply(existing);
    }

    @Op(
            name = "team_update",
            kind = COMMAND,
            scope = Scope.TEAMS_WRITE,
            tool = "team_update",
            doc = "Replace the given fields of a draft or stopped team.")
    public Team.Reply update(Tx tx, Caller caller, Update request) {
        Team team = editable(tx, caller, request.expectedContext(), request.teamName(), request.expectedRevision());
        Roster.Config config = checked(
                request.description() == null ? team.description() : request.description(),
                request.leadInstructions() == null ? team.leadInstructions() : request.leadInstructions(),
                requireNonNullElse(request.members(), team.members()));
        return Roster.save(tx, caller, team.name(), team.state(), config, "updated");
    }

    @Op(
            name = "team_trash",
            kind = COMMAND,
            scope = Scope.TEAMS_WRITE,
            tool = "team_trash",
            doc = "Move a draft or stopped team to the trash. A person can restore it.")
    public Team.Reply trash(Tx tx, Caller caller, Trash request) {
        Team team = editable(tx, caller, request.expectedContext(), request.teamName(), request.expectedRevision());
        return Roster.move(tx, caller, team, Team.State.TRASHED, "trashed");
    }

    private Team editable(Tx tx, Caller caller, Identity.Context expected, String name, long revision) {
        identity.require(tx, caller, expected);
        Team team = Roster.get(tx, caller.projectId(), name);
        Roster.requireAtRest(team);
        if (team.revision() != revision) {
            throw Problem.conflict(
                            "team_revision_mismatch",
                            "The team " + name + " is at revision " + team.revision() + ", not " + revision + ".",
                            "Read it again, and redo your change on that revision.")
                    .with("revision", team.revision());
        }
        return team;
    }

    private static Roster.Config checked(
            @Nullable String description, @Nullable String instructions, List<Teammate> members) {
        if (members.isEmpty()) {
            throw Problem.invalidField("members", "is empty", "Give at least one, with a name, a role and a runtime.");
        }
        Set<String> names = new HashSet<>();
        for (Teammate member : members) {
            if (!names.add(member.name().strip().toLowerCase(Locale.ROOT))) {
                throw Problem.invalidField(
                        "members", "has two called " + Texts.quote(member.name()), "Give each its own name.");
            }
        }
        var config = new Roster.Config(unlessBlank(description), unlessBlank(instructions), members);
        if (Json.bytes(config).length > MOST_BYTES) {
            throw Problem.tooLarge(
                    "A team is at most " + MOST_BYTES + " bytes.",
                    "Keep long instructions in the repository, and name their paths.");
        }
        return config;
    }

    private static @Nullable String unlessBlank(@Nullable String text) {
        return text == null || text.isBlank() ? null : text;
    }
}
