package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AdminTest extends ThroughTheJar {
    @Test
    void aMemberIsAddedPromotedAndRemoved() {
        Jar jar = local();
        Api dev = owner.as(jar.run("member", "add", "dev", "--format", "json")
                .json()
                .path("key")
                .asString());
        jar.run("member", "update", "dev", "--role", "reviewer").ok();
        assertThat(dev.call("whoami").at("/projects/0/role").asString()).isEqualTo("reviewer");
        jar.run("member", "remove", "dev").ok();
        assertThat(Api.each(owner.call("members.list").path("members"), "name")).doesNotContain("dev");
    }

    @Test
    void aMintedKeyIsAloneOnStdoutHasAnAgentsScopesAndCanBeReplacedAndRevoked() {
        Jar jar = local();
        Api first = owner.as(jar.run("key", "mint", "laptop").ok().out().strip());
        JsonNode who = first.call("whoami");
        assertThat(who.at("/projects/0/scopes").toString())
                .contains("work:write")
                .doesNotContain("admin", "work:plan");

        Api second = owner.as(jar.run("key", "replace", who.at("/credential/id").asString())
                .ok()
                .out()
                .strip());
        first.refused("unauthorized", "whoami");
        jar.run("key", "revoke", second.call("whoami").at("/credential/id").asString())
                .ok();
        second.refused("unauthorized", "whoami");
    }

    @Test
    void aKeyForAnotherMemberHasByDefaultWhatTheirRoleGivesAnAgent() {
        JsonNode added = owner.member("reads", "reader").call("whoami");
        Api minted = owner.as(local().run("key", "mint", "spare", "--member", "reads")
                .ok()
                .out()
                .strip());
        assertThat(minted.call("whoami").at("/projects/0/scopes")).isEqualTo(added.at("/projects/0/scopes"));
    }

    @Test
    void aListFollowsEveryPage() {
        for (int i = 0; i < 105; i++) {
            owner.call("key.mint", "label", "key " + i, "scopes", new String[] {"work:read"});
        }
        assertThat(local().run("key", "list").ok().out()).contains("key 0\n", "key 104\n");
    }

    @Test
    void openPrintsASignInLink() {
        assertThat(local().run("open", "--no-browser").ok().out())
                .startsWith(hub.url() + "/")
                .contains("rwl_");
    }
}
