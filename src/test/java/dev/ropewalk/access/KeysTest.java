package dev.ropewalk.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.OnBothDatabases;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class KeysTest extends OnBothDatabases {
    @Test
    void nobodyMintsMoreThanTheyOrTheMemberHold() {
        owner.call("member.add", "name", "dev", "role", "developer");
        Api narrow = owner.keyFor("owner", "admin", "work:read");

        narrow.refused("forbidden", "key.mint", "label", "x", "scopes", List.of("work:write"));
        owner.refused("forbidden", "key.mint", "label", "x", "member", "dev", "scopes", List.of("work:review"));
        Api added = narrow.member("second", "maintainer");
        assertThat(added.call("whoami").at("/projects/0/scopes")).hasToString("[\"work:read\"]");
        narrow.refused(
                "forbidden", "key.replace", "key_id", owner.call("whoami").at("/credential/id"));
    }

    @Test
    void anAgentKeyCannotBecomeItsPerson() {
        Api dev = owner.member("dev", "admin");

        dev.refused("forbidden", "signin.link");
        dev.refused("forbidden", "key.mint", "label", "x", "scopes", List.of("work:read"));
    }

    @Test
    void aKeyIsDeletedOnlyOnceRevokedAndItsRecordsStay() {
        JsonNode minted = owner.call("key.mint", "label", "bot", "scopes", List.of("work:read"));
        Api bot = owner.as(minted.path("key").asString());
        JsonNode id = minted.path("key_id");
        bot.call("audit.list");

        owner.refused("key_active", "key.delete", "key_id", id);
        owner.call("key.revoke", "key_id", id);
        bot.refused("unauthorized", "audit.list");
        owner.call("key.delete", "key_id", id);

        assertThat(Api.each(owner.call("keys.list").path("keys"), "label")).doesNotContain("bot");
        Eventually.holds(() -> assertThat(
                        Api.each(owner.call("audit.list", "key_id", id).path("events"), "status"))
                .containsExactly("401", "200"));
    }

    @Test
    void replacingAKeyEndsEveryEarlierOneAndKeepsTheAgent() {
        JsonNode first = owner.call("key.mint", "label", "bot", "scopes", List.of("work:read"));
        JsonNode second = owner.call("key.replace", "key_id", first.path("key_id"));
        JsonNode third = owner.call("key.replace", "key_id", first.path("key_id"));

        assertThat(third.path("agent_id")).isEqualTo(first.path("agent_id"));
        owner.as(first.path("key").asString()).refused("unauthorized", "whoami");
        owner.as(second.path("key").asString()).refused("unauthorized", "whoami");
        owner.as(third.path("key").asString()).call("whoami");
    }

    @Test
    void aKeyStopsWhenItExpires() {
        Api bot = owner.as(owner.call("key.mint", "label", "bot", "scopes", List.of("work:read"), "expires_in_days", 1)
                .path("key")
                .asString());
        bot.call("whoami");

        hub.advance(Duration.ofHours(25));

        assertThat(bot.refused("unauthorized", "whoami").path("message").asString())
                .contains("expired");
    }

    @Test
    void aReceiptNeverHoldsASecret() {
        Object[] arguments = {"name", "dev", "role", "reader", "request_id", "add-1"};
        JsonNode first = owner.call("member.add", arguments);
        JsonNode again = owner.call("member.add", arguments);

        assertThat(again.path("replayed").asBoolean()).isTrue();
        assertThat(again.path("member")).isEqualTo(first.path("member"));
        assertThat(again.toString()).doesNotContain("rwk_", "rwl_");
    }

    @Test
    void membersSeeTheirOwnActivityAndAuditorsEverybodys() {
        Api dev = owner.member("dev", "developer");
        owner.call("member.add", "name", "auditor", "role", "auditor");
        Api auditor = owner.keyFor("auditor", "audit:read");
        dev.refused("forbidden", "members.list");

        Eventually.holds(() -> assertThat(
                        Api.each(auditor.call("audit.list", "member", "dev").path("events"), "action"))
                .containsExactly("members.list"));
        assertThat(Api.each(dev.call("audit.list").path("events"), "member")).containsOnly("dev");
        dev.refused("forbidden", "audit.list", "member", "owner");
    }
}
