package dev.ropewalk.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Scope;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.OnBothDatabases;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MembersTest extends OnBothDatabases {
    @Test
    void aNewMemberGetsAnAgentKeyAndALinkThatTheInstructionDoesNotHold() {
        JsonNode added = owner.call("member.add", "name", "lead", "role", "admin");

        assertThat(added.path("key").asString()).matches("rwk_[\\w-]{43}");
        assertThat(added.path("instruction").asString())
                .contains(added.path("key").asString(), hub.url() + "/v1/projects/" + owner.project() + "/mcp")
                .doesNotContain("signin");
        assertThat(added.path("signin_url").asString()).startsWith(hub.url() + "/signin/");
        assertThat(scopesOf(owner.as(added.path("key").asString())))
                .contains("work:review", "teams:write")
                .doesNotContain("admin", "teams:launch", "audit:read", "work:plan", "checks:report");
    }

    @Test
    void aRoleChangeAndARemovalHoldFromTheNextCall() {
        Api dev = owner.member("dev", "developer");
        assertThat(scopesOf(dev)).contains("work:write");

        owner.call("member.update", "member", "DEV", "role", "reader");
        assertThat(scopesOf(dev)).contains("work:read").doesNotContain("work:write");

        owner.call("member.remove", "member", "dev");
        dev.refused("unauthorized", "audit.list");
    }

    @Test
    void theLastAdminStays() {
        owner.refused("last_admin", "member.remove", "member", "owner");
        owner.refused("last_admin", "member.update", "member", "owner", "role", "maintainer");
    }

    @Test
    void twoMembersCannotShareAName() {
        owner.call("member.add", "name", "dev", "role", "reader");
        owner.refused("member_exists", "member.add", "name", " Dev", "role", "reader");
        assertThat(owner.call("members.list").path("total").asInt()).isEqualTo(2);
    }

    @Test
    void anAdminOfOneProjectCannotTakeOverAPersonWhoIsAlsoInAnother() {
        String email = owner.project() + "@example.com";
        hub.newProject().call("member.add", "name", "dev", "email", email, "role", "admin");
        owner.call("member.add", "name", "dev", "email", email.toUpperCase(Locale.ROOT), "role", "reader");
        owner.call("member.add", "name", "lead", "role", "admin");
        Api lead = owner.keyFor(
                "lead", Arrays.stream(Scope.values()).map(Scope::text).toArray(String[]::new));

        lead.refused("forbidden", "member.update", "member", "dev", "email", "other@example.com");
        lead.refused("forbidden", "member.update", "member", "owner", "email", "other@example.com");
        assertThat(Api.each(lead.keyFor("dev", "work:read").call("whoami").path("projects"), "key"))
                .containsExactly(owner.project());
    }

    @Test
    void aProjectAnswersToItsKeyAndToItsId() {
        JsonNode project =
                owner.call("project.create", "key", owner.project() + "-b").path("project");

        assertThat(project.path("id").asString()).matches("[0-9a-f]{8}");
        assertThat(owner.in(project.path("id").asString())
                        .call("members.list")
                        .path("total")
                        .asInt())
                .isEqualTo(1);
        owner.refused("project_exists", "project.create", "key", owner.project());
        owner.refused("invalid_request", "project.create", "key", "deadbeef");
    }

    private static List<String> scopesOf(Api api) {
        return api.call("whoami")
                .at("/projects/0/scopes")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}
