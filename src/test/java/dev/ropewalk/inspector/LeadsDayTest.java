package dev.ropewalk.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Browser;
import dev.ropewalk.testing.Connector;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.TestHub;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a lead does in a day, in Chromium. */
class LeadsDayTest {
    private final TestHub hub = TestHub.shared(Db.SQLITE);
    private final Api owner = hub.newProject();
    private final String home = "/p/" + owner.project();

    @Test
    void aLeadAddsAMemberAndSeesTheirAgentsWorkThrough() {
        try (Browser lead = Browser.signedIn(owner, "owner")) {
            Page page = lead.open(home);
            lead.sees("Three steps to a working agent");
            lead.audit("empty");

            lead.open(home + "/members");
            lead.field("name").fill("dev");
            lead.button("Add member").click();
            Api dev = owner.as(page.locator("dialog pre").nth(1).textContent());
            lead.audit("secrets");
            lead.button("Done").click();
            page.locator("summary", new Page.LocatorOptions().setHasText("dev")).click();
            assertThat(page.content()).doesNotContain(dev.key());
            page.locator(".rows [name=email]").fill("dev@example.com");
            lead.audit("member");
            lead.button("Save").click();
            page.locator("summary", new Page.LocatorOptions().setHasText("dev@example.com"))
                    .waitFor();

            lead.open(home + "/tasks/new");
            lead.field("title").fill("Expire old links");
            lead.field("description").fill("Links **expire** after a day.");
            lead.field("depends_on:commas").fill("T-99");
            lead.button("Create task").click();
            lead.sees("There is no task");
            lead.field("depends_on:commas").clear();
            lead.button("Create task").click();
            page.waitForURL("**/tasks/T-1");

            lead.open(home);
            Job job = Job.take(dev, "T-1");
            job.call("wait.open", "question", "Which status code?");
            lead.field("answer").pressSequentially("Use ");
            job.checkpoint("The table has its column");
            lead.sees("The table has its column");
            page.keyboard().type("410");
            lead.button("Answer").click();
            lead.sees("Nothing needs you");
            assertThat(dev.call("work.prepare", "task", "T-1")
                            .at("/comments/0/answer")
                            .asString())
                    .isEqualTo("Use 410");

            job.deliver("head", Job.HEAD);
            lead.field("comment").pressSequentially("Add a ");
            Job.task(owner, "Something else");
            page.locator(".counts a", new Page.LocatorOptions().setHasText(Pattern.compile("1\\s*Open")))
                    .waitFor();
            page.keyboard().type("test");
            lead.button("Return").click();
            lead.sees("Nothing needs you");
            Job again = Job.take(dev, "T-1");
            assertThat(again.taken().at("/review/comment").asString()).isEqualTo("Add a test");

            lead.open(again.deliver("head", Job.OTHER_HEAD).path("review_url").asString());
            lead.button("Approve").click();
            lead.sees("Approved");
            assertThat(Job.status(dev, "T-1")).isEqualTo("accepted");
        }
    }

    @Test
    void aPersonMintsAndRevokesTheirOwnKeyAndReconcilesTheirAgentsExecution() {
        owner.call("member.add", "name", "dev", "role", "developer");
        try (Browser dev = Browser.signedIn(owner, memberId("dev"))) {
            Page page = dev.open(home + "/keys");
            dev.field("label").fill("laptop");
            dev.button("Mint key").click();
            Api agent = owner.as(page.locator("dialog pre").textContent());
            dev.button("Done").click();
            Job.take(agent, Job.task(agent, "Risky"), "lease_seconds", 1).start();

            dev.open(home);
            dev.field("note").fill("Nothing was pushed");
            dev.button("Reconcile").click();
            dev.sees("Nothing needs you");
            assertThat(Job.eligible(agent)).containsExactly("T-1");

            dev.open(home + "/keys");
            page.locator("tr", new Page.LocatorOptions().setHasText("laptop"))
                    .getByText("Revoke")
                    .click();
            dev.sees("Revoked");
            agent.refused("unauthorized", "work.next");
        }
    }

    @Test
    void aPersonConsentsToAConnectorAfterSigningIn() {
        Connector connector = Connector.register(hub.url(), "Desk agent", hub.url() + "/docs/connect");
        try (Browser person = new Browser(hub.url())) {
            Page page = person.open(connector.authorizeUrl());
            person.audit("signin");
            person.open(owner.call("signin.link").path("url").asString());
            person.button("Sign in").click();
            page.locator("[name=project][value='" + owner.project() + "']").check();
            page.locator("[name='scope:" + owner.project() + "'][value='work:write']")
                    .uncheck();
            person.audit("consent");
            person.button("Approve").click();
            page.waitForURL("**/docs/connect?*");

            Mcp mcp = new Mcp(
                    owner.as(connector.exchange(page.url()).path("access_token").asString()), "/mcp");
            assertThat(mcp.text("work_query", "op", "work.list")).contains("\"total\":0");
            assertThat(mcp.text("work_command", "op", "task.create", "title", "x"))
                    .contains("forbidden");

            person.open(home + "/keys");
            page.locator("a[href*=connectors]").click();
            page.locator("[name='scope:" + owner.project() + "'][value='work:write']")
                    .check();
            person.button("Save").click();
            page.waitForURL("**/keys");
            assertThat(mcp.text("work_command", "op", "task.create", "title", "x"))
                    .contains("T-1");
        }
    }

    @Test
    void everyPageIsAccessibleLightDarkAndOnAPhone() {
        String review = BusyProject.fill(owner, text -> text);
        try (Browser lead = Browser.signedIn(owner, "owner")) {
            for (String path : BusyProject.pages(owner, review)) {
                lead.open(path);
                lead.audit(path.replace(home, "page")
                        .replaceAll("r_\\w+|\\?.*", "")
                        .replace('/', '-'));
            }
        }
    }

    @Test
    void markupInUsersTextStaysTextOnEveryPageAndLoadsNothing() {
        String review =
                BusyProject.fill(owner, text -> text + "\"'><img src=/x id=pwned></textarea><script>1</script>");
        owner.call(
                "task.comment",
                "task",
                "T-3",
                "text",
                "![a](http://images.invalid/a.png) [b](javascript:alert(1)) " + ">".repeat(50));
        owner.call("task.comment", "task", "T-3", "text", ">".repeat(19_000));
        try (Browser lead = Browser.signedIn(owner, "owner")) {
            for (String path : BusyProject.pages(owner, review)) {
                Page page = lead.open(path);
                assertThat(page.locator("#pwned, main script, main img, a[href^='javascript']")
                                .count())
                        .as(path)
                        .isZero();
            }
            lead.open(home + "/tasks/T-3");
            lead.sees("<img src=/x id=pwned>");
        }
    }

    @Test
    void editingOneFieldLeavesTheOthersExactlyAsTheyWere() {
        Job.task(
                owner,
                "Imported",
                "description",
                "\n  indented\r\nline\n",
                "acceptance",
                List.of("two\nlines"),
                "labels",
                List.of("a, b"));
        JsonNode before = owner.call("work.prepare", "task", "T-1");
        try (Browser lead = Browser.signedIn(owner, "owner")) {
            Page page = lead.open(home + "/tasks/T-1/edit");
            lead.field("priority").fill("0");
            lead.button("Preview").click();
            page.locator("#preview .prose").waitFor();
            owner.call("task.update", "task", "T-1", "expected_revision", 1, "labels", List.of("a, b", "theirs"));
            lead.button("Save").click();
            lead.sees("Somebody else has just changed it");
            lead.button("Save").click();
            page.waitForURL("**/tasks/T-1");
        }

        JsonNode after = owner.call("work.prepare", "task", "T-1");
        assertThat(after.at("/task/priority").asInt()).isZero();
        assertThat(after.path("context_hash")).isEqualTo(before.path("context_hash"));
        assertThat(after.at("/task/labels")).isEqualTo(Json.tree(List.of("a, b", "theirs")));
    }

    private String memberId(String name) {
        return owner.call("members.list")
                .path("members")
                .valueStream()
                .filter(member -> member.path("name").asString().equals(name))
                .findFirst()
                .orElseThrow()
                .path("id")
                .asString();
    }
}
