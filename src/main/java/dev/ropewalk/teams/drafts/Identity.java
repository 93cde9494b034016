package dev.ropewalk.teams.drafts;

import static dev.ropewalk.core.Op.Kind.QUERY;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;

/** Lets an agent make sure that it is changing the hub that its person meant. */
public final class Identity {
    public record Context(
            @JsonProperty("appInstanceId") String appInstanceId,
            @JsonProperty("dataRootFingerprint") String dataRootFingerprint,
            @JsonProperty("connectionGeneration") long connectionGeneration) {}

    public record Abilities(
            @JsonProperty("draftCreation") boolean draftCreation,
            @JsonProperty("configurationEdit") boolean configurationEdit,
            @JsonProperty("reversibleTrash") boolean reversibleTrash) {}

    public record Info(
            Context context,
            Abilities capabilities,
            @JsonProperty("mcpUrl") String mcpUrl) {}

    private final Store store;
    private final Addresses addresses;

    public Identity(Store store, Addresses addresses) {
        this.store = store;
        this.addresses = addresses;
    }

    @Op(
            name = "app_get_connection_info",
            kind = QUERY,
            scope = Scope.TEAMS_READ,
            tool = "app_get_connection_info",
            hint = "Identify this hub before changing teams. Pass its context as expectedContext.",
            doc =
                    "The hub's identity, which every change to a team must name, and what this credential may do with teams.")
    public Info info(Tx tx, Caller caller, Nothing request) {
        boolean writes = caller.has(Scope.TEAMS_WRITE);
        return new Info(
                context(tx, caller),
                new Abilities(writes, writes, writes),
                addresses.mcp(caller.projectKey()) + "?toolsets=teams");
    }

    void require(Tx tx, Caller caller, Context expected) {
        Context live = context(tx, caller);
        if (!live.equals(expected)) {
            boolean sameHub = live.appInstanceId().equals(expected.appInstanceId())
                    && live.dataRootFingerprint().equals(expected.dataRootFingerprint());
            throw Problem.conflict(
                    "app_context_mismatch",
                    sameHub
                            ? "The hub's address has changed since you read its context."
                            : "This is another hub or project than the one in `expectedContext`, or it has been started again.",
                    sameHub
                            ? "Use the connectionGeneration that `app_get_connection_info` gives now."
                            : "Change nothing; ask your person for a new prompt from the Teams page.");
        }
    }

    /** Teams belong to a project, so the project's random id is what identifies their store. */
    private Context context(Tx tx, Caller caller) {
        String project = tx.one(
                        "select public_id from projects where id = ?", row -> row.text("public_id"), caller.projectId())
                .orElseThrow();
        return new Context(
                digest(store.instance(tx)),
                digest(project),
                addresses.mcp(caller.projectKey()).hashCode() & Integer.MAX_VALUE);
    }

    private static String digest(String text) {
        return Hashes.sha256(text).substring(0, 16);
    }
}
