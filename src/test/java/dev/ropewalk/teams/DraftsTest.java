package dev.ropewalk.teams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import dev.ropewalk.testing.TestHub;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DraftsTest extends OnBothDatabases {
    private static final List<Object> MEMBERS = List.of(Crew.member("dev", "developer"));

    @Test
    void aDraftIsCreatedOnceEditedByRevisionAndTrashedReversibly() {
        JsonNode context = Crew.context(owner);
        Crew.draft(owner);
        Crew.draft(owner);
        Object[] other = {
            "expectedContext",
            context,
            "runtimeSelectionVersion",
            1,
            "teamName",
            "night",
            "description",
            "Another",
            "members",
            MEMBERS
        };
        owner.refused("team_exists", "team_create", other);
        Object[] first = {
            "expectedContext", context, "teamName", "night", "expectedRevision", 1, "leadInstructions", "Small tasks"
        };
        assertThat(owner.call("team_update", first).path("team").toString())
                .contains("\"teamName\":\"night\"", "\"state\":\"draft\"", "\"revision\":2", "Small tasks", "scripted");
        owner.refused("team_revision_mismatch", "team_update", first);

        owner.call("team.launch", "teamName", "night");
        owner.refused("team_active", "team_update", first);
        owner.refused(
                "team_active", "team_trash", "expectedContext", context, "teamName", "night", "expectedRevision", 3);
        owner.refused("team_not_trashed", "team.delete", "teamName", "night");
        JsonNode revision = owner.call("team.stop", "teamName", "night").at("/team/revision");
        owner.call("team_trash", "expectedContext", context, "teamName", "night", "expectedRevision", revision);
        owner.refused("team_trashed", "team_create", other);
        owner.refused("team_trashed", "team.launch", "teamName", "night");
        assertThat(owner.call("team.restore", "teamName", "night").path("team").toString())
                .contains("stopped", "Small tasks");
    }

    @Test
    void aContextFromAnotherProjectOrFromBeforeARestartOfSqliteIsRefused() {
        try (TestHub own = new TestHub(db, 0)) {
            JsonNode before = Crew.context(own.owner());
            own.newProject()
                    .refused(
                            "app_context_mismatch",
                            "team_create",
                            "expectedContext",
                            before,
                            "runtimeSelectionVersion",
                            1,
                            "teamName",
                            "a",
                            "members",
                            MEMBERS);
            own.restart();
            JsonNode after = Crew.context(own.owner());
            assertThat(after.path("dataRootFingerprint")).isEqualTo(before.path("dataRootFingerprint"));
            assertThat(after.equals(before)).isEqualTo(db != Db.SQLITE);
        }
    }

    @Test
    void mcpHasTheSixToolsInFewBytesAndNoneLaunchesStopsRestoresOrDeletes() {
        Mcp mcp = Mcp.of(owner).with("toolsets=teams");
        assertThat(Api.each(mcp.tools(), "name"))
                .containsExactlyInAnyOrder(
                        "app_get_connection_info", "team_list", "team_get", "team_create", "team_update", "team_trash");
        assertThat(mcp.tools().toString()).hasSizeLessThan(4_500);
        mcp.call(
                "team_create",
                "expectedContext",
                Crew.context(owner),
                "runtimeSelectionVersion",
                1,
                "teamName",
                "night",
                "members",
                MEMBERS);
        for (String operation :
                List.of("team.launch", "team.stop", "team.restore", "team.delete", "team.resume", "runner.poll")) {
            assertThat(Mcp.of(owner)
                            .request("tools/call", "name", operation, "arguments", Map.of("teamName", "night"))
                            .has("error"))
                    .isTrue();
            assertThat(Mcp.of(owner)
                            .call("work_command", "op", operation, "teamName", "night")
                            .path("isError")
                            .asBoolean())
                    .isTrue();
        }
        assertThat(mcp.text("team_get", "teamName", "night")).contains("\"state\":\"draft\"");
        assertThat(owner.keyFor("owner", "teams:read")
                        .call("app_get_connection_info")
                        .at("/capabilities/draftCreation")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void onlyACallOverMcpShowsThatAClientHasConnected() {
        Crew.draft(owner);
        Eventually.holds(() -> assertThat(owner.call("audit.list").toString()).contains("team_create"));
        assertThat(owner.call("team.connection").has("last_connected")).isFalse();

        assertThat(Mcp.of(owner).text("team_list")).contains("night");

        Eventually.holds(() ->
                assertThat(owner.call("team.connection").has("last_connected")).isTrue());
    }

    @Test
    void noWordThatReachesACommandLineCanBeAFlag() {
        for (String field : List.of("model", "effort", "runtime")) {
            for (String word : List.of("--dangerously-skip-permissions", "a --yolo", "$(id)", "a\"\n")) {
                Map<String, Object> member = new HashMap<>(Crew.member("dev", "developer"));
                member.put(field, word);
                assertThat(owner.refused(
                                        "invalid_request",
                                        "team_create",
                                        "expectedContext",
                                        Crew.context(owner),
                                        "runtimeSelectionVersion",
                                        1,
                                        "teamName",
                                        "night",
                                        "members",
                                        List.of(member))
                                .toString())
                        .contains(field);
            }
        }
        Crew.draft(owner);
        for (String branch : List.of("--force", "a..b", "a b", "a:main", "a.lock", "ropewalk", "ropewalk/T-1")) {
            owner.refused("invalid_request", "team.launch", "teamName", "night", "integrate", branch);
        }
    }
}
