package dev.ropewalk.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Browser;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.TestHub;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CodePagesTest {
    private static final String QUOTE = "#!/bin/sh\n# <b id=pwned>\necho \"asked for $QUERY_STRING\"\necho noted >&2\n";

    private final Api owner = TestHub.shared(Db.SQLITE).newProject();
    private final String code = "/p/" + owner.project() + "/code";

    @Test
    void aPersonBrowsesSearchesEditsAndRunsTheCode() {
        try (Browser lead = Browser.signedIn(owner, "owner")) {
            Page page = lead.open(code);
            lead.sees("ropewalk push");
            Checkout checkout = Checkout.pushed(owner, "api/quote.sh", QUOTE, "notes.txt", "\r\n  first\r\n");

            lead.open(code);
            lead.audit("code-folder");
            page.locator("td a", new Page.LocatorOptions().setHasText("api")).click();
            page.getByText("quote.sh").click();
            page.locator(".hljs-string").first().waitFor();
            assertThat(page.locator("#pwned").count()).isZero();
            lead.audit("code-file");

            lead.open(code + "/search?q=ASKED");
            lead.sees("asked for $QUERY_STRING");
            lead.audit("code-search");

            lead.open(code + "/edit?path=notes.txt");
            lead.field("text").press("Control+End");
            page.keyboard().type("second\n");
            lead.audit("code-edit");
            lead.button("Commit").click();
            page.waitForURL("**/code/file?*");
            checkout.git("pull", Checkout.url(owner), "main");
            assertThat(checkout.folder().resolve("notes.txt"))
                    .hasBinaryContent("\r\n  first\r\nsecond\r\n".getBytes(UTF_8));

            lead.open(code + "/run");
            lead.field("arguments").fill("item=rope");
            lead.button("Run").click();
            lead.sees("asked for item=rope");
            lead.audit("code-run");
            page.getByText("Its log").click();
            lead.sees("noted");
            lead.audit("code-log");
            lead.open(code + "/logs");
            lead.audit("code-logs");
            lead.open(code + "/branches");
            lead.audit("code-branches");
        }
    }

    @Test
    void theReviewPageShowsTheDiffAndFilesOutsideTheDeclaredPaths() {
        Checkout checkout = Checkout.pushed(owner, "api/quote.sh", QUOTE);
        String head =
                checkout.commit("api/quote.sh", QUOTE.replace("noted", "changed"), "secrets/extra.txt", "stray\n");
        checkout.push(owner, "HEAD:refs/heads/feature");
        Job job =
                Job.take(owner.member("dev", "developer"), Job.task(owner, "Reword the note", "paths", List.of("api")));
        JsonNode delivery = job.deliver("head", head);

        try (Browser lead = Browser.signedIn(owner, "owner")) {
            Page page = lead.open(delivery.path("review_url").asString());
            assertThat(page.locator(".added").allTextContents()).anyMatch(line -> line.contains("+echo changed"));
            assertThat(page.locator(".strays").textContent())
                    .contains("secrets/extra.txt")
                    .doesNotContain("quote.sh");
            lead.audit("code-review");

            // A head that arrives while the page is open is not approved unseen.
            job.agent().call("delivery.update", "delivery_id", delivery.path("delivery_id"), "head", Job.OTHER_HEAD);
            lead.sees("22222222");
            lead.button("Approve").click();
            lead.sees("Load the page again");
            assertThat(Job.status(owner, "T-1")).isEqualTo("in_review");
            lead.open(code + "/diff?head=feature");
            lead.sees("+stray");
        }
    }

    @Test
    void anAgentReviewerLearnsOfEveryFileOutsideTheDeclaredPathsOnTheFirstPage() {
        Checkout checkout = Checkout.pushed(owner, "api/quote.sh", QUOTE);
        String head = checkout.commit("api/large.txt", "a line\n".repeat(20_000), "apiary/bee.txt", "stray\n");
        checkout.push(owner, "HEAD:refs/heads/feature");
        Api dev = owner.member("dev", "developer");
        String review = Job.take(dev, Job.task(owner, "Add a file", "paths", List.of("api")))
                .deliver("head", head)
                .path("review_id")
                .asString();

        assertThat(Mcp.of(owner.member("rev", "reviewer")).text("code_diff", "review_id", review))
                .startsWith("2 files changed")
                .contains("Outside the task's paths: apiary/bee.txt\n", "+a line", "[more: pass cursor")
                .doesNotContain("+stray");
        assertThat(owner.call("code_diff", "head", "feature").has("outside")).isFalse();
        owner.keyFor("owner", "code:read").refused("forbidden", "code_diff", "review_id", review);
    }
}
